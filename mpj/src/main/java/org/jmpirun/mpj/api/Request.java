package org.jmpirun.mpj.api;

import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking send or receive. A receive's array is filled by the call that finds it complete.
 * The static calls pass over null entries and inactive requests.
 */
public class Request {
  private final ReentrantLock completing = new ReentrantLock();
  volatile @Nullable Transfer transfer;

  Request(@Nullable Transfer transfer) {
    this.transfer = transfer;
  }

  public Status Wait() throws MPIException {
    completing.lock();
    try {
      Transfer active = transfer;
      return active == null ? Status.empty() : active.await();
    } finally {
      transfer = null;
      completing.unlock();
    }
  }

  /** The status, or null if the operation is still under way. */
  public @Nullable Status Test() throws MPIException {
    if (!completing.tryLock()) {
      return null;
    }
    Transfer active = transfer;
    boolean underWay = false;
    try {
      Status status = active == null ? Status.empty() : active.poll();
      underWay = status == null;
      return status;
    } finally {
      transfer = underWay ? active : null;
      completing.unlock();
    }
  }

  /** Whether the request is known to be complete. */
  public boolean Is_null() throws MPIException {
    return transfer == null;
  }

  /** Takes back a receive that no message has matched. The request must still be completed. */
  public void Cancel() throws MPIException {
    Transfer active = transfer;
    if (active != null) {
      active.cancel();
    }
  }

  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** The status has the request's index; {@link MPI#UNDEFINED} if none is active. */
  public static Status Waitany(Request[] requests) throws MPIException {
    return Polling.until(() -> Testany(requests));
  }

  /** As {@link #Waitany}, but null if some requests are active and none is complete. */
  public static @Nullable Status Testany(Request[] requests) throws MPIException {
    boolean anyActive = false;
    for (int i = 0; i < requests.length; i++) {
      anyActive |= isActive(requests[i]);
      Status status = testAt(requests, i);
      if (status != null) {
        return status;
      }
    }
    return anyActive ? null : Status.empty();
  }

  public static Status[] Waitall(Request[] requests) throws MPIException {
    return Stream.of(requests)
        .map(request -> request == null ? Status.empty() : request.Wait())
        .toArray(Status[]::new);
  }

  /** Completes the requests if all are done, and otherwise returns null. */
  public static Status @Nullable [] Testall(Request[] requests) throws MPIException {
    for (Request request : requests) {
      if (isActive(request)) {
        Status status = request.Test();
        if (status == null) {
          return null;
        }
        // It stays active, with its status, until all are done.
        request.transfer = new Transfer.Done(status);
      }
    }
    return Waitall(requests);
  }

  /** Waits for at least one request, and completes all that are done; null if none is active. */
  public static Status @Nullable [] Waitsome(Request[] requests) throws MPIException {
    if (Stream.of(requests).noneMatch(Request::isActive)) {
      return null;
    }
    return Polling.until(
        () -> {
          Status[] done = Testsome(requests);
          return done.length == 0 ? null : done;
        });
  }

  /** Completes the requests that are done, if any. Each status has its request's index. */
  public static Status[] Testsome(Request[] requests) throws MPIException {
    return IntStream.range(0, requests.length)
        .mapToObj(i -> testAt(requests, i))
        .filter(Objects::nonNull)
        .toArray(Status[]::new);
  }

  private static boolean isActive(@Nullable Request request) {
    return request != null && request.transfer != null;
  }

  private static @Nullable Status testAt(Request[] requests, int index) {
    Status status = isActive(requests[index]) ? requests[index].Test() : null;
    if (status != null) {
      status.index = index;
    }
    return status;
  }
}
