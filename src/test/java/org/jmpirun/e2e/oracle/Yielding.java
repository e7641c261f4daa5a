package org.jmpirun.e2e.oracle;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;

/** Makes a waiting rank give up its core, since the oracle's jobs have more ranks than cores. */
final class Yielding {
  private Yielding() {}

  static List<String> variables(MpiLibrary library) {
    String preload = "LD_PRELOAD=" + preload();
    return switch (library) {
      case OPEN_MPI_4, OPEN_MPI_5 -> List.of(preload, "OMPI_MCA_mpi_yield_when_idle=1");
      case MPICH_4, MPICH_5 -> List.of(preload);
      case INTEL -> List.of(preload, "I_MPI_THREAD_YIELD=2", "I_MPI_SPIN_COUNT=16");
    };
  }

  private static Path preload() {
    Path library = Project.scratch().resolve("libyield.so");
    if (!Files.exists(library)) {
      Command.of(
              "gcc",
              "-O1",
              "-Wall",
              "-shared",
              "-fPIC",
              "-o",
              library,
              Project.resource("c/yield.c"))
          .run()
          .succeeded();
    }
    return library;
  }
}
