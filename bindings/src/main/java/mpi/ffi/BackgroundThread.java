package mpi.ffi;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A thread of ours that calls MPI. The program doesn't know of it, so where the library takes one
 * thread at a time, it takes turns with the program's threads instead of being refused.
 */
public final class BackgroundThread extends Thread {
  private static final AtomicInteger TASKS = new AtomicInteger();
  private static final AtomicInteger COLLECTIVES = new AtomicInteger();

  public BackgroundThread(String name, Runnable work) {
    super(work, name);
    setDaemon(true);
  }

  public static ThreadFactory factory(String name) {
    return work -> new BackgroundThread(name, work);
  }

  /** Until {@link #endTask}, a call that waits for a message leaves such threads their turns. */
  public static void beginTask() {
    TASKS.incrementAndGet();
  }

  public static void endTask() {
    TASKS.decrementAndGet();
  }

  /** A task that other ranks wait for: a call that cannot leave it turns lets it finish first. */
  public static void beginCollective() {
    beginTask();
    COLLECTIVES.incrementAndGet();
  }

  public static void endCollective() {
    COLLECTIVES.decrementAndGet();
    endTask();
  }

  public static boolean hasTasks() {
    return TASKS.get() > 0;
  }

  public static boolean hasCollectives() {
    return COLLECTIVES.get() > 0;
  }
}
