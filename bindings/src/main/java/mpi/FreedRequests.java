package mpi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Requests that the program freed before they completed. After {@code MPI_Request_free} nobody
 * could tell when their buffers may go, so they are kept here and tested now and then.
 */
final class FreedRequests {
  private static final Deque<Request> PENDING = new ArrayDeque<>();

  /** More than one, so that the queue shrinks. */
  private static final int TESTS_PER_ADDITION = 3;

  /** Those that hold an arena open or have data to deliver, which can't wait for an addition. */
  private static final List<Request> AWAITED = new ArrayList<>();

  private static volatile boolean anyAwaited;
  private static boolean testing;

  private FreedRequests() {}

  static synchronized void add(Request request) throws MPIException {
    Lifecycle.requireRunning();
    if (request.awaitsCompletion()) {
      AWAITED.add(request);
      testAwaited();
      return;
    }
    PENDING.addFirst(request);
    for (int tests = Math.min(TESTS_PER_ADDITION, PENDING.size());
        tests > 0 && !PENDING.isEmpty();
        tests--) {
      Request tested = PENDING.removeFirst();
      if (!freeIfDone(tested)) {
        PENDING.addLast(tested);
      }
    }
  }

  /** Runs after each call, since any may tell the program that an operation is done. */
  static void finishAwaited() throws MPIException {
    if (anyAwaited) {
      testAwaited();
    }
  }

  /**
   * Frees them all in MPI, which otherwise waits for that when it disconnects or ends. The buffers
   * of those still under way stay allocated for good.
   */
  static synchronized void handOver() throws MPIException {
    PENDING.addAll(AWAITED);
    AWAITED.clear();
    anyAwaited = false;
    while (!PENDING.isEmpty()) {
      Request request = PENDING.removeFirst();
      if (!freeIfDone(request)) {
        Routine.Request_free.update(request.handle);
      }
    }
  }

  private static synchronized void testAwaited() throws MPIException {
    // These tests are calls too.
    if (testing) {
      return;
    }
    testing = true;
    try {
      for (int i = AWAITED.size() - 1; i >= 0; i--) {
        if (freeIfDone(AWAITED.get(i))) {
          AWAITED.remove(i);
        }
      }
    } finally {
      testing = false;
      anyAwaited = !AWAITED.isEmpty();
    }
  }

  private static boolean freeIfDone(Request request) throws MPIException {
    if (!request.test()) {
      return false;
    }
    if (!request.isNull()) {
      request.handle = Routine.Request_free.update(request.handle);
      request.releaseIfNull();
    }
    return true;
  }
}
