package mpi;

import mpi.ffi.BackgroundThread;
import org.jspecify.annotations.Nullable;

/** What the bindings know of a thread that calls MPI. Only that thread uses it. */
final class CallingThread {
  static final long NEVER_SEEN = -1;

  private static final ThreadLocal<@Nullable CallingThread> OWN = new ThreadLocal<>();

  /** Most programs call from one thread, which is spared the look-up. */
  private static final CallingThread FIRST = new CallingThread();

  final Thread thread = Thread.currentThread();

  /** The routine that the thread is in, or null. */
  @Nullable Routine routine;

  long @Nullable [] arguments;

  final boolean inBackground = thread instanceof BackgroundThread;

  /** Whether its present call polls, and lets others into the library in between. */
  boolean sharesTurn;

  /** The count of all exceptions when this thread was last seen to be passing on none. */
  long exceptionsSeen = NEVER_SEEN;

  private CallingThread() {}

  static CallingThread current() {
    CallingThread known = ifKnown();
    if (known == null) {
      known = new CallingThread();
      OWN.set(known);
    }
    return known;
  }

  /** This thread's record, or null if it has never called MPI. */
  static @Nullable CallingThread ifKnown() {
    return isFirst() ? FIRST : OWN.get();
  }

  static boolean isFirst() {
    return FIRST.thread.equals(Thread.currentThread());
  }

  static boolean isFirstOutsideMpi() {
    return isFirst() && FIRST.routine == null;
  }

  /** Notes the call that the thread is about to make. */
  @SuppressWarnings("ReferenceEquality")
  void enter(Routine called, long[] with) {
    routine = called;
    // It is nearly always the same array, and reading is cheaper than the collector's write
    // barrier.
    if (arguments != with) {
      arguments = with;
    }
  }

  /** Lets the current thread make a call on another's behalf; null ends that. */
  static void actFor(@Nullable CallingThread other) {
    OWN.set(other);
  }
}
