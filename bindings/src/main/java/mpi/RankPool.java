package mpi;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An {@link java.util.concurrent.ExecutorService} whose workers are ranks. Rank 0 submits tasks,
 * and each goes to the next worker that is free.
 *
 * {@snippet :
 * RankPool.run(MPI.COMM_WORLD, pool -> {
 *   Future<Long> primes = pool.submit(() -> countPrimes(0, 1_000_000));
 *   System.out.println(primes.get());
 * });
 * }
 *
 * <p>A task is serialized when it is submitted, with all that it captures, and its result or
 * exception comes back the same way. One that cannot be serialized is rejected. A lambda given
 * straight to {@code submit} or {@code execute} is serializable; for {@code invokeAll} and {@code
 * invokeAny}, declare it as a {@link Task}. Cancelling a task that has started does not stop it.
 *
 * <p>Under {@code jmpirun --with-ft ulfm} the task of a worker that dies runs again on another, or
 * on rank 0 if none is left. One with which three workers have died fails instead.
 */
public final class RankPool extends AbstractExecutorService {
  /**
   * A task that {@link #newTaskFor} made and that is not yet queued. A completion service hands it
   * to {@link #execute} only inside a wrapper.
   */
  private static final ThreadLocal<@Nullable PoolTask<?>> MADE = new ThreadLocal<>();

  private final PoolDispatcher dispatcher;

  /**
   * A task with a result.
   *
   * @param <T> the result's type
   */
  @FunctionalInterface
  public interface Task<T> extends Callable<T>, Serializable {}

  /** A task without a result. */
  @FunctionalInterface
  public interface Action extends Runnable, Serializable {}

  /** What rank 0 does with the pool. */
  @FunctionalInterface
  public interface Master {
    /** Submits tasks and uses their results. */
    void run(RankPool pool) throws Exception;
  }

  private RankPool(PoolDispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  /**
   * Runs the master on rank 0, and its tasks on the other ranks; alone, rank 0 runs both. All ranks
   * call this, and it returns once the master has returned and its tasks are done.
   *
   * <p>If the master throws, waiting tasks are cancelled, the workers return, and the exception
   * comes out on rank 0: a checked one as the cause of an {@link UncheckedMPIException}'s cause.
   */
  public static void run(Comm comm, Master master) {
    try {
      if (comm.isInter()) {
        throw new IllegalArgumentException("a pool needs an Intracomm: merge the groups first");
      }
      // Its own communicator keeps the pool's messages from those of the tasks.
      Comm own = comm.dup();
      own.setErrhandler(MPI.ERRORS_RETURN);
      Throwable failure = null;
      if (own.getRank() == 0) {
        failure = new RankPool(new PoolDispatcher(own)).serve(master);
      } else {
        PoolWorker.work(own);
      }
      own.free();
      rethrow(failure);
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** How many tasks run at once. */
  public int workers() {
    return dispatcher.workers();
  }

  /** As {@link #submit(Callable)}. This form makes a lambda serializable. */
  public <T> Future<T> submit(Task<T> task) {
    return submit((Callable<T>) task);
  }

  /** As {@link #submit(Runnable)}. This form makes a lambda serializable. */
  public Future<?> submit(Action task) {
    return submit((Runnable) task);
  }

  /** As {@link #execute(Runnable)}. This form makes a lambda serializable. */
  public void execute(Action task) {
    execute((Runnable) task);
  }

  /** Runs a task on a worker. If it throws, that counts as an exception of the master's. */
  @Override
  public void execute(Runnable task) {
    PoolTask<?> wrapped = MADE.get();
    MADE.remove();
    if (task instanceof PoolTask<?> own) {
      dispatcher.add(own);
    } else if (task instanceof Future<?> && wrapped != null) {
      dispatcher.add(wrapped.thenRun(task));
    } else {
      dispatcher.add(new PoolTask<>(Objects.requireNonNull(task), null).unwatched());
    }
  }

  @Override
  public void shutdown() {
    dispatcher.shutDown();
  }

  /** Cancels the tasks that have not started, and returns them. */
  @Override
  public List<Runnable> shutdownNow() {
    return dispatcher.shutDownNow();
  }

  @Override
  public boolean isShutdown() {
    return dispatcher.isShutDown();
  }

  @Override
  public boolean isTerminated() {
    return dispatcher.hasEnded();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return dispatcher.awaitEnd(timeout, unit);
  }

  /** Serializes the task, or throws {@link RejectedExecutionException}. */
  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return remember(new PoolTask<>(task));
  }

  /** Serializes the task, or throws {@link RejectedExecutionException}. */
  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T value) {
    return remember(new PoolTask<>(task, value));
  }

  private static <T> PoolTask<T> remember(PoolTask<T> task) {
    MADE.set(task);
    return task;
  }

  /** Returns what the master or an unwatched task threw, once the workers are dismissed. */
  private @Nullable Throwable serve(Master master) {
    Throwable failure = null;
    try {
      master.run(this);
    } catch (Exception | Error e) {
      failure = e;
      shutdownNow();
    }
    shutdown();
    dispatcher.join();
    return failure != null ? failure : dispatcher.failure();
  }

  private static void rethrow(@Nullable Throwable failure) throws MPIException {
    switch (failure) {
      case null -> {}
      case RuntimeException unchecked -> throw unchecked;
      case Error error -> throw error;
      case MPIException checked -> throw checked;
      default -> throw new MPIException(failure);
    }
  }
}
