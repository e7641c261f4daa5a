package mpi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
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
  private final Comm comm;
  private final int size;
  private final Thread thread = new BackgroundThread("mpi-pool", this::run);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Guarded by this, as is {@link #shutDown}. */
  private final Deque<PoolTask<?>> waiting = new ArrayDeque<>();

  private boolean shutDown;
  private final Queue<Integer> idle = new ArrayDeque<>();
  private final Map<Integer, PoolTask<?>> running = new HashMap<>();
  private final Backoff backoff = new Backoff();
  private volatile @Nullable Throwable failure;

  PoolDispatcher(Comm comm) throws MPIException {
    this.comm = comm;
    size = comm.getSize();
    for (int worker = 1; worker < size; worker++) {
      idle.add(worker);
    }
    BackgroundThread.beginTask();
    thread.start();
  }

  int workers() {
    return Math.max(1, size - 1);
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
    while (!isFinished()) {
      if (size == 1) {
        runHere();
      } else if (!running.isEmpty() || hasWaiting()) {
        exchange();
      }
      if (!running.isEmpty() || (size > 1 && hasWaiting())) {
        backoff.pause();
      } else if (!hasWaiting() && !isShutDown()) {
        LockSupport.park();
      }
    }
    for (int worker : idle) {
      comm.sendObject("", worker, PoolWorker.STOP);
    }
    BackgroundThread.endTask();
    ended.complete(true);
  }

  private synchronized boolean isFinished() {
    return shutDown && waiting.isEmpty() && running.isEmpty();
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
        task.moveTo(message);
        finish(task, PoolWorker.run(message), message);
      }
    }
  }

  /** Takes in one outcome, if one has come, and gives every free worker a task. */
  private void exchange() {
    try (EncodedObject message = new EncodedObject()) {
      Status status = ObjectTransfers.tryReceive(message, comm, MPI.ANY_SOURCE, MPI.ANY_TAG);
      if (status != null) {
        idle.add(status.getSource());
        finish(
            Objects.requireNonNull(running.remove(status.getSource())), status.getTag(), message);
        backoff.reset();
      }
      for (PoolTask<?> task; !idle.isEmpty() && (task = next()) != null; ) {
        int worker = idle.remove();
        running.put(worker, task);
        task.moveTo(message);
        ObjectTransfers.send(message, comm, worker, PoolWorker.TASK);
        backoff.reset();
      }
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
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
