package org.jmpirun.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.ffi.NativeLibrary;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.TuningStore.IntelVerdict;

/**
 * Learns whether Intel MPI takes one of its binary files, by starting the library alone in a child
 * process. In a job it would fall back to its default file and exit 0.
 */
public final class IntelTrial {
  private static final int TIME_LIMIT_SECONDS = 60;

  private IntelTrial() {}

  /** The child. Its argument is the library. */
  public static void main(String[] arguments) {
    NativeLibrary intel = NativeLibrary.load(arguments[0]).orElseThrow();
    intel.function("MPI_Init").call(0, 0);
    intel.function("MPI_Finalize").call();
  }

  static IntelVerdict run(MpiInstallation intel, Path file) {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.keySet().retainAll(List.of("LD_LIBRARY_PATH"));
    variables.putAll(intel.variables());
    variables.put("I_MPI_FABRICS", "shm");
    variables.put("I_MPI_DEBUG", "2");
    variables.put(Tuning.INTEL_FILE_VARIABLE, file.toString());
    ProcessBuilder builder =
        ProbeJvm.builder(IntelTrial.class, List.of(intel.library()), variables)
            .redirectErrorStream(true);
    try {
      Process child = builder.start();
      CompletableFuture.delayedExecutor(TIME_LIMIT_SECONDS, TimeUnit.SECONDS)
          .execute(child::destroyForcibly);
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);
      return verdict(output, child.onExit().join().exitValue());
    } catch (IOException cannotStart) {
      return IntelVerdict.UNTRIED;
    }
  }

  /** Intel MPI announces a file before it reads it, and a damaged one can crash it. */
  private static IntelVerdict verdict(String output, int exitCode) {
    if (!output.contains("Load tuning file")) {
      return IntelVerdict.UNTRIED;
    }
    return exitCode == 0 && !output.contains("was not loaded")
        ? IntelVerdict.ACCEPTED
        : IntelVerdict.REJECTED;
  }
}
