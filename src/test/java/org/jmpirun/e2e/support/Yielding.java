package org.jmpirun.e2e.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a waiting rank give up its core, for jobs that have more ranks than cores. */
public final class Yielding {
  private Yielding() {}

  /** The options to give jmpirun. */
  public static List<String> options(MpiLibrary library) {
    String preload = "LD_PRELOAD=" + preload();
    return switch (library) {
      case OPEN_MPI_4, OPEN_MPI_5 -> List.of("-x", preload, "--mca", "mpi_yield_when_idle", "1");
      case MPICH_4, MPICH_5 -> List.of("-x", preload);
      case INTEL ->
          List.of("-x", preload, "-x", "I_MPI_THREAD_YIELD=2", "-x", "I_MPI_SPIN_COUNT=16");
    };
  }

  /** The lighter form, with nothing preloaded. Only Open MPI heeds it. */
  public static Command yielding(Command job) {
    return job.env("OMPI_MCA_mpi_yield_when_idle", 1);
  }

  private static synchronized Path preload() {
    Path library = Project.scratch().resolve("libyield.so");
    if (!Files.exists(library)) {
      Command.of(
              "gcc",
              "-O1",
              "-Wall",
              "-Wextra",
              "-Werror",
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
