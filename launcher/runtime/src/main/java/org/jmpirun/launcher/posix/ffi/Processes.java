package org.jmpirun.launcher.posix.ffi;

import java.util.OptionalInt;
import org.jmpirun.base.ffi.CMemory;

/** Signals and reaps processes. One that is already gone is no error. */
public final class Processes {
  private static final int WNOHANG = 1;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = 0x1000000;
  private static final int P_ALL = 0;
  private static final int SIGINFO_BYTES = 128;
  private static final int STOPPED = 0x7F;
  private static final int PR_SET_CHILD_SUBREAPER = 36;

  private Processes() {}

  public static int ownPid() {
    return Libc.call("getpid");
  }

  public static int user() {
    return Libc.call("geteuid");
  }

  public static void signal(int pid, int signal) {
    Libc.call("kill", pid, signal);
  }

  /** Signals the calling thread, so that the signal has acted when the call returns. */
  public static void raise(int signal) {
    Libc.call("raise", signal);
  }

  public static void signalGroup(int group, int signal) {
    Libc.call("killpg", group, signal);
  }

  public static OptionalInt groupOf(int pid) {
    int group = Libc.call("getpgid", pid);
    return group > 0 ? OptionalInt.of(group) : OptionalInt.empty();
  }

  /** Negative for a process that is gone. */
  public static int sessionOf(int pid) {
    return Libc.call("getsid", pid);
  }

  /** Sets a variable for this process's native libraries. Children are given their own. */
  public static void setVariable(String name, String value) {
    try (CMemory memory = new CMemory()) {
      Libc.call("setenv", memory.copy(name), memory.copy(value), 1);
    }
  }

  /** Makes this process the parent of every descendant that loses its own. */
  public static void adoptOrphans(boolean adopt) {
    Libc.call("prctl", PR_SET_CHILD_SUBREAPER, adopt ? 1 : 0);
  }

  /** Whether any child, whoever started it, is waiting to be reaped. It is left so. */
  public static boolean anyChildEnded() {
    try (CMemory memory = new CMemory()) {
      long info = memory.allocate(SIGINFO_BYTES);
      Libc.call("waitid", P_ALL, 0, info, WEXITED | WNOHANG | WNOWAIT);
      // The signal's number is SIGCHLD if there is one, and else 0.
      return CMemory.integer(info) != 0;
    }
  }

  /** The wait status of a child that has ended. One that stops for {@link TracedThread} has not. */
  public static OptionalInt reap(int pid) {
    try (CMemory memory = new CMemory()) {
      long status = memory.allocate(Integer.BYTES);
      return Libc.call("waitpid", pid, status, WNOHANG) == pid
              && (CMemory.integer(status) & 0xFF) != STOPPED
          ? OptionalInt.of(CMemory.integer(status))
          : OptionalInt.empty();
    }
  }
}
