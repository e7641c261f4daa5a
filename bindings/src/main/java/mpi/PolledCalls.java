package mpi;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.NativeFunction;

/**
 * Waits for messages and requests by testing them again and again. A blocked native call would keep
 * a virtual thread's carrier, so that a few of them starve all others, or keep our background
 * threads out. Some libraries also fail to wake a blocked thread.
 */
final class PolledCalls {
  static final Set<Routine> ROUTINES =
      EnumSet.of(
          Routine.Send,
          Routine.Ssend,
          Routine.Rsend,
          Routine.Mrecv,
          Routine.Recv,
          Routine.Sendrecv,
          Routine.Probe,
          Routine.Mprobe,
          Routine.Wait,
          Routine.Waitany,
          Routine.Waitall,
          Routine.Waitsome,
          Routine.Win_wait);

  /** A pause is this fraction of the wait so far, which bounds the delay that it adds. */
  private static final int PAUSE_DIVISOR = 16;

  private static final long SHORTEST_PAUSE_NANOS = 50_000;
  private static final long LONGEST_PAUSE_NANOS = 2_000_000;

  /** A long message needs many polls to advance. */
  private static final int POLLS_PER_TURN = 8;

  private PolledCalls() {}

  /** Has the effect of the routine, given its arguments in C's order, and returns its code. */
  static int call(Routine routine, NativeFunction function, long[] a) throws MPIException {
    try (Call memory = Call.blocking()) {
      long slot = memory.output(Long.BYTES);
      long flag = memory.outputInts(1);
      long noStatus = Handle.STATUS_IGNORE.value();
      return switch (routine) {
        case Send -> transfer(Routine.Isend, a, 6, slot, flag, noStatus);
        case Ssend -> transfer(Routine.Issend, a, 6, slot, flag, noStatus);
        case Rsend -> transfer(Routine.Irsend, a, 6, slot, flag, noStatus);
        case Mrecv -> transfer(Routine.Imrecv, a, 4, slot, flag, a[4]);
        // MPICH leaves the status of a request for nobody unset, and that call doesn't wait.
        case Recv ->
            a[3] == MPI.PROC_NULL
                ? (int) function.call(a)
                : transfer(Routine.Irecv, a, 6, slot, flag, a[6]);
        case Sendrecv -> sendAndReceive(a, slot, flag);
        case Probe -> poll(Routine.Iprobe, flag, a[0], a[1], a[2], flag, a[3]);
        case Mprobe -> poll(Routine.Improbe, flag, a[0], a[1], a[2], flag, a[3], a[4]);
        case Wait -> poll(Routine.Test, flag, a[0], flag, a[1]);
        case Waitany -> poll(Routine.Testany, flag, a[0], a[1], a[2], flag, a[3]);
        case Waitall -> poll(Routine.Testall, flag, a[0], a[1], flag, a[2]);
        case Waitsome -> poll(Routine.Testsome, a[2], a);
        case Win_wait -> poll(Routine.Win_test, flag, a[0], flag);
        default -> throw new IllegalArgumentException(routine + " cannot be polled");
      };
    }
  }

  /** Starts a routine that takes the first arguments and then a request, and waits for that. */
  private static int transfer(
      Routine start, long[] arguments, int shared, long request, long flag, long status)
      throws MPIException {
    long[] starting = Arrays.copyOf(arguments, shared + 1);
    starting[shared] = request;
    int code = start.invoke(starting);
    return code != 0 ? code : poll(Routine.Test, flag, request, flag, status);
  }

  private static int sendAndReceive(long[] a, long request, long flag) throws MPIException {
    // A probe checks the source and the tag, so that a bad one leaves no send behind.
    int code = Routine.Iprobe.invoke(a[8], a[9], a[10], flag, Handle.STATUS_IGNORE.value());
    if (code == 0) {
      code = Routine.Isend.invoke(a[0], a[1], a[2], a[3], a[4], a[10], request);
    }
    if (code != 0) {
      return code;
    }
    int received = Routine.Recv.invoke(a[5], a[6], a[7], a[8], a[9], a[10], a[11]);
    int sent = poll(Routine.Test, flag, request, flag, Handle.STATUS_IGNORE.value());
    return received != 0 ? received : sent;
  }

  /** Repeats a routine until it fails or sets the int at an address. */
  private static int poll(Routine test, long done, long... arguments) throws MPIException {
    long start = System.nanoTime();
    while (true) {
      for (int i = 0; i < POLLS_PER_TURN; i++) {
        int code = test.invoke(arguments);
        if (code != 0 || Memory.getInt(done) != 0) {
          return code;
        }
      }
      LibraryTurns.share(CallingThread.current());
      long pause = Math.min((System.nanoTime() - start) / PAUSE_DIVISOR, LONGEST_PAUSE_NANOS);
      // A platform thread spins, as in the library. An interrupted one can't park.
      Thread self = Thread.currentThread();
      if (pause < SHORTEST_PAUSE_NANOS || !self.isVirtual() || self.isInterrupted()) {
        giveWay();
      } else {
        LockSupport.parkNanos(pause);
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // For a virtual thread this frees the carrier.
  private static void giveWay() {
    Thread.yield();
  }
}
