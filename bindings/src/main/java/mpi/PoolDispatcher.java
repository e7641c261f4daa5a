package mpi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import mpi.ffi.BackgroundThread;
import org.jspecify.annotations.Nullable;

/**
 * The thread on rank 0 of a {@link RankPool} that hands tasks to free workers and takes in their
 * outcomes. A worker has one task at a time, so a slow task holds up no other.
 */
final class PoolDispatcher {
  /** A task may be what kills its workers, and must not get to kill them all. */
  private static final int MOST_DEAD_WORKERS = 3;

  private final PoolWorkers workers;
  private final Thread thread = new BackgroundThread("mpi-pool", this::run);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Guarded by this, as is {@link #shutDown}. */
  private final Deque<PoolTask<?>> waiting = new ArrayDeque<>();

  private boolean shutDown;
  private final Backoff backoff = new Backoff();
  private volatile @Nullable Throwable failure;

  PoolDispatcher(Comm comm) throws MPIException {
    workers = new PoolWorkers(comm, this::resubmit);
    BackgroundThread.beginTask();
    thread.start();
  }

  int workers() {
    return Math.max(1, workers.count());
  }

  synchronized void add(PoolTask<?> task) {
    if (shutDown) {
      throw new RejectedExecutionException("the pool is shut down");
    }
    waiting.add(task);
    LockSupport.unpark(thread);
  }

  synchronized void shutDown() {
    shutDown = true;
    LockSupport.unpark(thread);
  }

  synchronized List<Runnable> shutDownNow() {
    List<Runnable> unstarted = new ArrayList<>(waiting);
    waiting.forEach(task -> task.cancel(false));
    waiting.clear();
    shutDown();
    return unstarted;
  }

  synchronized boolean isShutDown() {
    return shutDown;
  }

  boolean hasEnded() {
    return ended.isDone();
  }

  boolean awaitEnd(long timeout, TimeUnit unit) throws InterruptedException {
    try {
      return ended.get(timeout, unit);
    } catch (TimeoutException | ExecutionException e) {
      return ended.isDone();
    }
  }

  void join() {
    ended.join();
  }

  /** The first exception of a task that has no future, or null. */
  @Nullable Throwable failure() {
    return failure;
  }

  /** An exception here ends the rank, as in any thread that has called MPI. */
  private void run() {
    try {
      while (!isFinished()) {
        step();
      }
      workers.dismissAll();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
    BackgroundThread.endTask();
    ended.complete(true);
  }

  private void step() throws MPIException {
    if (workers.count() == 0) {
      runHere();
    } else if (workers.anyBusy() || hasWaiting()) {
      exchange();
    }
    if (workers.anyBusy() || (workers.count() > 0 && hasWaiting())) {
      backoff.pause();
    } else if (!hasWaiting() && !isShutDown()) {
      LockSupport.park();
    }
  }

  private synchronized boolean isFinished() {
    return shutDown && waiting.isEmpty() && !workers.anyBusy();
  }

  private synchronized boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  private synchronized @Nullable PoolTask<?> next() {
    PoolTask<?> task = waiting.poll();
    while (task != null && task.isCancelled()) {
      task = waiting.poll();
    }
    return task;
  }

  private void runHere() {
    PoolTask<?> task = next();
    if (task != null) {
      try (EncodedObject message = new EncodedObject()) {
        task.copyTo(message);
        finish(task, PoolWorker.run(message), message);
      }
    }
  }

  /** Takes in one outcome, if one has come, and gives every free worker a task. */
  private void exchange() throws MPIException {
    try (EncodedObject message = new EncodedObject()) {
      if (workers.collect(message, (task, tag) -> finish(task, tag, message))) {
        backoff.reset();
      }
      for (PoolTask<?> task; workers.anyIdle() && (task = next()) != null; ) {
        workers.start(task, message);
        backoff.reset();
      }
    }
  }

  private void resubmit(PoolTask<?> task) {
    if (task.workerDied() == MOST_DEAD_WORKERS) {
      String message = MOST_DEAD_WORKERS + " workers have died with this task, so it is given up";
      fail(task, new MPIException(MPI.ERR_PROC_FAILED, MPI.ERR_PROC_FAILED, message));
      return;
    }
    synchronized (this) {
      waiting.addFirst(task);
    }
  }

  private void finish(PoolTask<?> task, int tag, EncodedObject outcome) {
    try {
      Object value = outcome.get();
      if (tag == PoolWorker.RESULT) {
        task.succeed(value);
      } else {
        fail(task, (Throwable) Objects.requireNonNull(value));
      }
    } catch (MPIException e) {
      fail(task, e);
    }
  }

  private void fail(PoolTask<?> task, Throwable thrown) {
    task.fail(thrown);
    if (task.isUnwatched() && failure == null) {
      failure = thrown;
    }
  }
}
