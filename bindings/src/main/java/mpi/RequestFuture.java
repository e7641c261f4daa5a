package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import mpi.ffi.BackgroundThread;
import mpi.ffi.Constant;
import org.jspecify.annotations.Nullable;

/** A request that a background thread tests until it completes, for {@link Request#toFuture}. */
final class RequestFuture {
  /** A long message needs many tests to advance. */
  private static final int TESTS_PER_TURN = 8;

  /** Runs what programs chain to a future, which may block while other requests complete. */
  private static final Executor CALLBACKS =
      Executors.newCachedThreadPool(BackgroundThread.factory("mpi-future"));

  private static final Queue<RequestFuture> ADDED = new ConcurrentLinkedQueue<>();

  /** Also the lock that keeps {@code Finalize} and the polling apart. */
  private static final List<RequestFuture> PENDING = new ArrayList<>();

  private static final Thread POLLER = new BackgroundThread("mpi-progress", RequestFuture::poll);

  static {
    Lifecycle.beforeEnd(RequestFuture::abandonAll);
    POLLER.start();
  }

  private final Request request;
  private final CompletableFuture<Status> outcome = new CompletableFuture<>();
  private volatile boolean cancelWanted;

  /** Takes over a request, which nobody else may use. */
  RequestFuture(Request request) {
    this.request = request;
    BackgroundThread.beginTask();
    ADDED.add(this);
    LockSupport.unpark(POLLER);
  }

  /** A future of its own for each caller, who may cancel it or give it a time limit. */
  CompletableFuture<Status> future() {
    return outcome.copy();
  }

  boolean isDone() {
    return outcome.isDone();
  }

  void cancel() {
    cancelWanted = true;
  }

  Status await() throws MPIException {
    try {
      return outcome.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof MPIException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private static void poll() {
    Backoff backoff = new Backoff();
    while (true) {
      int waiting;
      synchronized (PENDING) {
        boolean added = takeAdded();
        int before = PENDING.size();
        PENDING.removeIf(RequestFuture::completeIfDone);
        waiting = PENDING.size();
        if (added || waiting < before) {
          backoff.reset();
        }
      }
      // Waiting for the library may have used up the wake-up of a request that was added since.
      if (waiting > 0) {
        backoff.pause();
      } else if (ADDED.isEmpty()) {
        LockSupport.park();
      }
    }
  }

  private static boolean takeAdded() {
    boolean any = false;
    for (RequestFuture added = ADDED.poll(); added != null; added = ADDED.poll()) {
      any = PENDING.add(added);
    }
    return any;
  }

  /** Leaves what is still under way to {@code Finalize}, as if the program had freed it. */
  private static void abandonAll() {
    synchronized (PENDING) {
      takeAdded();
      PENDING.removeIf(RequestFuture::completeIfDone);
      for (RequestFuture left : PENDING) {
        try {
          left.request.free();
          left.fail(Errors.of(Constant.ERR_PENDING, "MPI ended before the request completed"));
        } catch (MPIException e) {
          left.fail(e);
        }
      }
      PENDING.clear();
    }
  }

  private boolean completeIfDone() {
    try {
      Status status = test();
      if (status != null) {
        announce(() -> outcome.complete(status));
      }
      return status != null;
    } catch (MPIException | RuntimeException | Error e) {
      fail(e);
      return true;
    }
  }

  private @Nullable Status test() throws MPIException {
    if (cancelWanted) {
      cancelWanted = false;
      request.cancel();
    }
    Status status = null;
    for (int i = Math.ceilDiv(TESTS_PER_TURN, PENDING.size()); i > 0 && status == null; i--) {
      status = request.testStatus();
    }
    return status;
  }

  private void fail(Throwable failure) {
    announce(() -> outcome.completeExceptionally(failure));
  }

  /** The task lasts until the callbacks have run, since they may call MPI too. */
  private static void announce(Runnable completion) {
    CALLBACKS.execute(
        () -> {
          completion.run();
          BackgroundThread.endTask();
        });
  }
}
