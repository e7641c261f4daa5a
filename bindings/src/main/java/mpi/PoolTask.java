package mpi;

import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A task of a {@link RankPool} on rank 0: its serialized form, and the future of its outcome. */
final class PoolTask<T> extends FutureTask<T> {
  /** An array, so that the collector frees it even if the task is never sent. */
  private byte @Nullable [] encoded;

  private boolean hasOwnResult;
  private @Nullable T ownResult;
  private boolean unwatched;
  private int deadWorkers;
  private volatile @Nullable Runnable afterwards;

  PoolTask(Callable<T> task) {
    super(task);
    encoded = encode(task, false);
  }

  PoolTask(Runnable task, @Nullable T result) {
    super(task, result);
    encoded = encode(task, true);
    hasOwnResult = true;
    ownResult = result;
  }

  /** Notes that the program has no future in which to see an exception. */
  PoolTask<T> unwatched() {
    unwatched = true;
    return this;
  }

  boolean isUnwatched() {
    return unwatched;
  }

  PoolTask<T> thenRun(Runnable step) {
    afterwards = step;
    return this;
  }

  void copyTo(EncodedObject message) {
    message.setBytes(Objects.requireNonNull(encoded));
  }

  /** Notes that a worker has died with it, and returns how many have. */
  int workerDied() {
    return ++deadWorkers;
  }

  @SuppressWarnings({"unchecked", "NullAway"})
  void succeed(@Nullable Object result) {
    encoded = null;
    set(hasOwnResult ? ownResult : (T) result);
  }

  void fail(Throwable failure) {
    encoded = null;
    setException(failure);
  }

  @Override
  protected void done() {
    Runnable step = afterwards;
    if (step != null) {
      step.run();
    }
  }

  private static byte[] encode(Object task, boolean runnable) {
    if (!(task instanceof Serializable)) {
      throw new RejectedExecutionException(
          "the task is not Serializable, so it cannot go to another rank. Give a lambda straight"
              + " to RankPool's submit, or declare it as a RankPool.Task or RankPool.Action");
    }
    try (EncodedObject message = new EncodedObject()) {
      message.set(runnable ? new PoolWorker.RunnableTask((Runnable) task) : task).throwIfFailure();
      return message.toBytes();
    } catch (MPIException e) {
      throw new RejectedExecutionException(e.getMessage(), e);
    }
  }
}
