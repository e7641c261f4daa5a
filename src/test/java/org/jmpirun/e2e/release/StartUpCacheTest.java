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
        "touch lib/another.jar"
      })
  void aCacheIsDroppedWhenTheJdkOrAJarChanges(String change) {
    String stamp =
        "mkdir -p $cache; for f in \"${aot_inputs[@]}\"; do touch -r $f $cache/${f##*/}.stamp; done;";
    String look = "if jmpirun_find_aot; then echo used; else echo dropped; fi;";
    assertThat(run(stamp + look + change + ";" + look).succeeded().lines())
        .containsExactly("used", "dropped");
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
