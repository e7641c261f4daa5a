package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.bindings.ranks.RecordedCalls;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Modules, Flight Recorder, and JVM options for each rank. */
class JavaToolsTest {
  private static final String MAIN =
      """
      package demo;

      import java.lang.foreign.Arena;
      import mpi.*;

      public class Main {
        record Pair(int a, long b) implements java.io.Serializable {}

        public static void main(String[] args) throws Exception {
          MPI.Init(args);
          Intracomm world = MPI.COMM_WORLD;
          Pair[] pair = {world.bcastObject(new Pair(1, 2), 0)};
          world.bcast(pair, 1, Datatype.ofRecord(Pair.class), 0);
          try (Arena arena = Arena.ofConfined()) {
            world.iBcast(arena.allocate(8), 8, MPI.BYTE, 0).waitFor();
          }
          RankPool.run(world, pool -> System.out.println(pool.submit(() -> pair[0]).get()
              + " " + MPI.class.getModule() + " " + org.jmpirun.gpu.Device.count()));
          MPI.Finalize();
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void theLibrariesAreExplicitModules() {
    assertThat(
            ModuleFinder.of(Jobs.BINDINGS, Project.HOME.resolve("lib/jmpirun-gpu.jar")).findAll())
        .noneMatch(module -> module.descriptor().isAutomatic())
        .map(module -> module.descriptor().name())
        .containsExactlyInAnyOrder("jmpirun.bindings", "jmpirun.gpu");
  }

  @Test
  void aModuleCompilesAndRunsWithNoWarning() throws IOException {
    Files.writeString(
        folder.resolve("module-info.java"),
        "module demo { requires jmpirun.bindings; requires jmpirun.gpu; opens demo; }");
    Files.writeString(Files.createDirectory(folder.resolve("demo")).resolve("Main.java"), MAIN);
    Files.writeString(folder.resolve("sources"), "module-info.java demo/Main.java");
    Result compiled =
        Command.of(Project.bin("jmpijavac"), "-Xlint:all", "-d", "mods/demo", "@sources")
            .in(folder)
            .run();
    assertThat(compiled.succeeded().err()).isEmpty();

    Result job = jmpirun("-n", 2, "java", "-p", "mods", "-m", "demo/demo.Main").in(folder).run();
    assertThat(job.succeeded().out()).isEqualTo("Pair[a=1, b=2] module jmpirun.bindings 0\n");
    assertThat(job.err()).doesNotContainIgnoringCase("warning");
  }

  @Test
  void eachRankGetsItsOwnJvmOptions() {
    List<String> show = List.of("-XshowSettings:properties", "--version");
    Result job =
        jmpirun(
                List.of("-J-Dall=%r", "-n", 1, "java", "-Dtyped=%r", show),
                List.of(":", "-J-Down=%r", "-n", 1, "java", show),
                List.of(":", "-n", 1, "sh", "-c", "\"$@\"", "sh", Project.JAVA, show))
            .run();
    assertThat(job.succeeded().err().lines().map(String::strip))
        .filteredOn(line -> line.matches("(all|own|typed) = .*"))
        .containsExactlyInAnyOrder("all = 0", "typed = %r", "all = 1", "own = 1", "all = 2");
  }

  @Test
  void flightRecorderSeesEachCall() {
    Result job = jmpirun("-n", 2, Project.program(RecordedCalls.class)).in(folder).run();
    assertThat(job.succeeded().lines()).containsExactly("passed", "passed");
  }
}
