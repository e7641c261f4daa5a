package org.jmpirun.launcher.plan;

import java.util.List;
import org.jmpirun.base.Refusal;

/** The two Java APIs. Both are named {@code mpi}, so a rank can have only one. */
public enum JavaApi {
  OPENMPI,
  MPJ;

  /** Beside the bindings' jar. */
  public static final String MPJ_JAR = "jmpirun-mpj.jar";

  /** The one API of a job: Open MPI's unless a program uses the other. */
  static JavaApi of(LaunchRequest request) {
    List<JavaApi> used =
        request.programs().stream().flatMap(program -> program.api().stream()).toList();
    if (!used.contains(MPJ)) {
      return OPENMPI;
    }
    if (used.contains(OPENMPI)) {
      throw Refusal.badInput(
          "one program uses MPJ Express's API and another Open MPI's, and their messages don't match. Run them as separate jobs.");
    }
    if (request.bindings().isPresent()) {
      throw Refusal.badInput(
          "--bindings gives ranks Open MPI's API, but the program uses MPJ Express's. Leave it out.");
    }
    return MPJ;
  }
}
