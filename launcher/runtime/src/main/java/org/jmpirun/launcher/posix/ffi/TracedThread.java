package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jmpirun.base.ffi.CMemory;

/**
 * A thread of another process, held still by {@code ptrace} until this is closed. Only the Java
 * thread that stopped it may use it, and that one should end soon: its end frees a thread that
 * never came to a stop, or that died meanwhile.
 */
public final class TracedThread implements AutoCloseable {
  private static final int PTRACE_DETACH = 17;
  private static final int PTRACE_GETSIGINFO = 0x4202;
  private static final int PTRACE_GETREGSET = 0x4204;
  private static final int PTRACE_SEIZE = 0x4206;
  private static final int PTRACE_INTERRUPT = 0x4207;
  private static final int PTRACE_EVENT_STOP = 128;
  private static final int NT_PRSTATUS = 1;
  private static final int SIGINFO_BYTES = 128;
  private static final int SI_CODE_OFFSET = 8;
  private static final int MOST_REGISTERS = 34;
  private static final Duration RECHECK = Duration.ofNanos(100_000);

  private final int id;
  private final int pendingSignal;

  private TracedThread(int id, int pendingSignal) {
    this.id = id;
    this.pendingSignal = pendingSignal;
  }

  /**
   * Polls for the stop, because the reaper of our children may take what {@code waitpid} would say.
   *
   * @throws SystemError if tracing is refused
   * @throws IOException if the thread does not stop in time
   */
  public static TracedThread stop(int id, Duration limit) throws IOException {
    Libc.checked("ptrace", PTRACE_SEIZE, id);
    Libc.checked("ptrace", PTRACE_INTERRUPT, id);
    long deadline = System.nanoTime() + limit.toNanos();
    try (CMemory memory = new CMemory()) {
      long info = memory.allocate(SIGINFO_BYTES);
      while (Libc.call("ptrace", PTRACE_GETSIGINFO, id, 0, info) != 0) {
        if (System.nanoTime() - deadline > 0) {
          throw new IOException("it does not stop");
        }
        LockSupport.parkNanos(RECHECK.toNanos());
      }
      // A signal may have stopped it before we did, and must not be lost.
      boolean ours = CMemory.integer(info + SI_CODE_OFFSET) >> 8 == PTRACE_EVENT_STOP;
      return new TracedThread(id, ours ? 0 : CMemory.integer(info));
    }
  }

  /** The general registers, in the order of the kernel's {@code user_regs_struct}. */
  public long[] registers() throws IOException {
    try (CMemory memory = new CMemory()) {
      int bytes = MOST_REGISTERS * Long.BYTES;
      long values = memory.allocate(bytes);
      long iovec = memory.allocate(2 * Long.BYTES);
      CMemory.view(iovec, 2 * Long.BYTES).putLong(values).putLong(bytes);
      Libc.checked("ptrace", PTRACE_GETREGSET, id, NT_PRSTATUS, iovec);
      long[] registers = new long[MOST_REGISTERS];
      CMemory.view(values, bytes).asLongBuffer().get(registers);
      return registers;
    }
  }

  @Override
  public void close() {
    Libc.call("ptrace", PTRACE_DETACH, id, 0, pendingSignal);
  }
}
