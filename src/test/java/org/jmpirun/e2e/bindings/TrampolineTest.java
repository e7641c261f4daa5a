package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rank's first native calls go through JNI, and the jar alone does as well without it. */
class TrampolineTest {
  private static final String LINKED = "jdk.internal.foreign.abi.DowncallStub";

  /** Sums often, says how far it has come, and ends with a fatal error. */
  static final class Summing {
    private Summing() {}

    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      long total = 0;
      for (int i = 1; i <= 5000; i++) {
        long[] sum = new long[1];
        MPI.COMM_WORLD.allReduce(new long[] {-i}, sum, 1, MPI.LONG, MPI.SUM);
        total += sum[0];
        if (i == 10 || i == 5000) {
          System.out.println("total " + total);
        }
      }
      MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 77, 0);
    }
  }

  @Test
  void theLinkerTakesOverOnlyAfterTheFirstCalls() {
    assertThat(run(Jobs.BINDINGS)).containsSubsequence("total -55", LINKED, "total -12502500");
  }

  @Test
  void aCopyOfTheJarUsesTheLinkerFromTheStart(@TempDir Path folder) throws IOException {
    Path copy = Files.copy(Jobs.BINDINGS, folder.resolve("jmpirun-bindings.jar"));
    assertThat(run(copy)).containsSubsequence(LINKED, "total -55", "total -12502500");
  }

  private static String run(Path bindings) {
    var result =
        Command.of(
                Project.JAVA,
                "--enable-native-access=ALL-UNNAMED",
                "-Xlog:class+load",
                "-cp",
                bindings + ":" + Project.TEST_CLASSES,
                Summing.class.getName())
            .env("JMPIRUN_MPI_LIBRARY", MpiLibrary.MPICH_4.sharedObject())
            .run();
    assertThat(result.err()).contains("Fatal MPI error", "dest=77", "Summing.main(");
    return result.out();
  }
}
