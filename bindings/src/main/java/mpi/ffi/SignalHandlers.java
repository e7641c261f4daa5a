package mpi.ffi;

import java.util.Map;

/**
 * The JVM's signal handlers, saved while an MPI library loads or starts. UCX, PSM and OpenCL
 * drivers install their own, after which a NullPointerException kills the JVM or a division by zero
 * goes unnoticed.
 */
public final class SignalHandlers {
  private static final int LAST_STANDARD_SIGNAL = 31;
  private static final int SIG_DFL = 0;

  /** Room for a {@code struct sigaction}, whose first member is the handler. */
  private static final long ACTION_BYTES = 160;

  private static final NativeFunction SIGACTION = NativeFunction.ofLibc("sigaction");

  private final long actions = Memory.allocate(ACTION_BYTES * (LAST_STANDARD_SIGNAL + 1));

  /** Saves the handlers, for one call of {@link #restore}. */
  public SignalHandlers() {
    for (int signal = 1; signal <= LAST_STANDARD_SIGNAL; signal++) {
      SIGACTION.call(signal, 0, action(signal));
    }
  }

  /** Puts the handlers back. A library keeps the signals that had none. */
  public void restore() {
    for (int signal = 1; signal <= LAST_STANDARD_SIGNAL; signal++) {
      if (Memory.getLong(action(signal)) != SIG_DFL) {
        SIGACTION.call(signal, action(signal), 0);
      }
    }
    Memory.free(actions);
  }

  /** Asks libraries to leave signals alone, since other threads run before {@link #restore}. */
  static void discourageLibraries() {
    CEnvironment.setDefaults(
        Map.of(
            "UCX_ERROR_SIGNALS", "",
            "UCX_DEBUG_SIGNO", "0",
            "IPATH_NO_BACKTRACE", "1",
            "HFI_NO_BACKTRACE", "1"));
  }

  private long action(int signal) {
    return actions + ACTION_BYTES * signal;
  }
}
