package org.jmpirun.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When caches are used and built, in an installation whose jar is empty, so that builds fail. */
class StartUpCacheTest {
  private static final String PLACES =
      "jmpirun_home=$PWD; . libexec/start.sh; jmpirun_require_java java; jmpirun_aot_places; cache=${aot_folders[0]};";

  private static final String MAKE =
      """
      mkdir -p $cache; for f in "${aot_inputs[@]}"; do touch -r $f $cache/${f##*/}.stamp; done
      for f in {launcher,cluster,agent,ranks}.aot host-hints.sh; do seq 9999 >$cache/$f; done
      (jmpirun_aot_describe $cache cksum) >$cache/checksums
      # File times have the grain of a clock tick.
      sleep 0.02
      zero() { dd if=/dev/zero of=$cache/$1 bs=4096 seek=2 count=1 conv=notrunc status=none; }
      """;
  private static final String LOOK = "if jmpirun_find_aot; then echo used; else echo dropped; fi;";

  @TempDir Path home;

  @BeforeEach
  void install() throws IOException {
    Command.of("cp", "-r", Project.HOME.resolve("libexec"), Project.HOME.resolve("bin"), home)
        .run()
        .succeeded();
    Files.createFile(Files.createDirectory(home.resolve("lib")).resolve("jmpirun-launcher.jar"));
  }

  /** A stamp of another age stands for a changed file, since the real JDK can't be touched. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch -d tomorrow $cache/modules.stamp",
        "touch -d 2001-01-01 $cache/modules.stamp",
        "touch -d 2001-01-01 lib/jmpirun-launcher.jar",
        "touch lib/another.jar",
        "zero launcher.aot",
        "touch -r $cache/ranks.aot old; zero ranks.aot; touch -r old $cache/ranks.aot",
        "truncate -s -1 $cache/agent.aot",
        "rm $cache/cluster.aot",
        ": >$cache/host-hints.sh",
        "zero launcher.aot; (jmpirun_aot_describe $cache stat -c '%.9Z %s') >$cache/change-times;"
            + " (aot_audit=yes; jmpirun_find_aot)"
      })
  void aCacheIsDroppedWhenItOrTheJdkOrAJarChanges(String change) {
    assertThat(run(MAKE + LOOK + change + ";" + LOOK).succeeded().lines())
        .containsExactly("used", "dropped");
  }

  @Test
  void aCacheOutlivesAChangeOfItsPermissions() {
    assertThat(run(MAKE + LOOK + "chmod -R go-r $cache;" + LOOK).succeeded().lines())
        .containsExactly("used", "used");
  }

  @Test
  void aBackgroundBuildGivesWayToOneThatRuns() {
    Result result =
        run("mkdir lib/aot; flock $cache.lock libexec/build-aot --background && ls -A lib/aot");
    assertThat(result.succeeded().lines()).singleElement().asString().endsWith(".lock");
  }

  @Test
  void aFailedBuildLeavesNoCacheAndIsNotTriedAgainAtOnce() {
    assertThat(run("libexec/build-aot").exited(1).err()).contains("jobs will start more slowly");
    assertThat(run("libexec/build-aot --background && ls -A lib/aot").succeeded().lines())
        .extracting(name -> name.substring(name.lastIndexOf('.')))
        .containsExactly(".failed", ".lock");
  }

  private Result run(String script) {
    return Command.of("bash", "-c", PLACES + script).env("HOME", home).in(home).run();
  }
}
