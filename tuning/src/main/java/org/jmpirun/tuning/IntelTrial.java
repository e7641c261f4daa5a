package org.jmpirun.tuning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.TimedRun;
import org.jmpirun.base.ffi.NativeLibrary;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.TuningStore.IntelVerdict;

/**
 * Learns whether Intel MPI takes one of its binary files, by starting the library alone in a child
 * process. In a job it would fall back to its default file and exit 0.
 */
public final class IntelTrial {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(1);
  private static final ProbeJvm<String, Boolean> PROBE =
      new ProbeJvm<>(IntelTrial.class, String.class, Boolean.class);

  private IntelTrial() {}

  public static void main(String[] arguments) throws IOException {
    PROBE.serve(IntelTrial::startAndEnd);
  }

  private static boolean startAndEnd(String library) {
    NativeLibrary intel = NativeLibrary.load(library).orElseThrow();
    intel.function("MPI_Init").call(0, 0);
    intel.function("MPI_Finalize").call();
    return true;
  }

  static IntelVerdict run(MpiInstallation intel, Path file) {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.keySet().retainAll(List.of("LD_LIBRARY_PATH"));
    variables.putAll(intel.variables());
    variables.put("I_MPI_FABRICS", "shm");
    variables.put("I_MPI_DEBUG", "2");
    variables.put(Tuning.INTEL_FILE_VARIABLE, file.toString());
    try {
      TimedRun run = PROBE.ask(intel.library(), variables, TIME_LIMIT).run();
      return verdict(run.out() + run.err(), run.succeeded());
    } catch (IOException cannotStart) {
      return IntelVerdict.UNTRIED;
    }
  }

  /** Intel MPI announces a file before it reads it, and a damaged one can crash it. */
  private static IntelVerdict verdict(String output, boolean survived) {
    if (!output.contains("Load tuning file")) {
      return IntelVerdict.UNTRIED;
    }
    return survived && !output.contains("was not loaded")
        ? IntelVerdict.ACCEPTED
        : IntelVerdict.REJECTED;
  }
}
