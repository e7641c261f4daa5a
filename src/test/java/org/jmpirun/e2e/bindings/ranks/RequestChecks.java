package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;

/** Completion, shown with receives that this rank satisfies itself when it chooses. */
final class RequestChecks {
  private RequestChecks() {}

  static void aMessageToItselfWakesAnotherThread() throws Exception {
    for (int round = 0; round < 20; round++) {
      int[] received = new int[1];
      FutureTask<Status> blocked =
          new FutureTask<>(() -> MPI.COMM_SELF.recv(received, 1, MPI.INT, 0, 0));
      Thread.ofPlatform().start(blocked);
      Thread.sleep(1);
      MPI.COMM_SELF.send(ints(round), 1, MPI.INT, 0, 0);
      blocked.get();
      equal(received, ints(round));
    }
  }

  static void oneRequestCompletes() throws Exception {
    Request request = receive(1);
    holds(!request.test() && request.testStatus() == null && request.getStatus() == null);
    send(1);
    equal(eventually(request::getStatus).getTag(), 1);
    holds(!request.isNull());
    equal(request.testStatus().getTag(), 1);
    holds(request.isNull() && request.test());
    request.free();
    equal(MPI.REQUEST_NULL.waitStatus().getCount(MPI.INT), 0);
  }

  static void anyReportsWhichAndSkipsNullEntries() throws Exception {
    Request[] requests = {null, receive(1), MPI.REQUEST_NULL, receive(3), receive(4), receive(5)};
    equal(Request.testAny(requests), MPI.UNDEFINED);
    equal(Request.testAnyStatus(requests), null);
    send(3);
    equal(Request.waitAny(requests), 3);
    send(1);
    Status status = Request.waitAnyStatus(requests);
    equal(ints(status.getIndex(), status.getTag()), ints(1, 1));
    send(5);
    equal(eventually(() -> Request.testAnyStatus(requests)).getIndex(), 5);
    send(4);
    eventually(requests[4]::getStatus);
    equal(Request.testAny(requests), 4);
    equal(Request.waitAny(requests), MPI.UNDEFINED);
  }

  static void someReportsThoseDone() throws Exception {
    Request[] requests = {receive(0), null, receive(2), receive(3), receive(4), receive(5)};
    equal(Request.testSome(requests), ints());
    send(2);
    equal(Request.waitSome(requests), ints(2));
    send(3);
    send(5);
    eventually(requests[3]::getStatus);
    eventually(requests[5]::getStatus);
    equal(
        Stream.of(Request.waitSomeStatus(requests))
            .map(status -> status.getIndex() + ":" + status.getTag())
            .toList(),
        List.of("3:3", "5:5"));
    send(0);
    eventually(requests[0]::getStatus);
    equal(Request.testSome(requests), ints(0));
    send(4);
    eventually(requests[4]::getStatus);
    equal(Request.testSomeStatus(requests)[0].getTag(), 4);
    holds(Request.waitSome(requests) == null && Request.testSomeStatus(requests) == null);
  }

  static void allCompletesAllOrNone() throws Exception {
    Request[] requests = {receive(1), null, receive(2)};
    send(1);
    holds(
        !Request.testAll(requests)
            && Request.testAllStatus(requests) == null
            && !requests[0].isNull());
    send(2);
    equal(eventually(() -> Request.testAllStatus(requests))[2].getTag(), 2);
    holds(Request.testAll(requests) && requests[0].isNull());
    Request[] more = {receive(3), receive(4), receive(5)};
    for (int tag = 3; tag <= 5; tag++) {
      send(tag);
    }
    equal(Stream.of(Request.waitAllStatus(more)).map(Status::getTag).toList(), List.of(3, 4, 5));
  }

  static void aReceiveCanBeCancelled() throws Exception {
    Request request = receive(1);
    request.cancel();
    holds(request.waitStatus().isCancelled());
    failsWith(MPI.ERR_REQUEST, request::cancel);
  }

  static void aFailedWaitLeavesNoStaleHandle() throws Exception {
    // MPICH hands a request's error to the handler of the world or of COMM_SELF.
    WORLD.setErrhandler(MPI.ERRORS_RETURN);
    MPI.COMM_SELF.setErrhandler(MPI.ERRORS_RETURN);
    Request[] truncated = {
      WORLD.iRecv(direct(0), 1, MPI.INT, previous(), 1),
      WORLD.iRecv(direct(0), 1, MPI.INT, previous(), 2)
    };
    WORLD.send(ints(1, 2), 2, MPI.INT, next(), 1);
    WORLD.send(ints(1, 2), 2, MPI.INT, next(), 2);
    failsWith(MPI.ERR_TRUNCATE, truncated[0]::waitFor);
    // This gives the second message time to fail before the wait.
    WORLD.sendRecv(null, 0, MPI.INT, next(), 3, null, 0, MPI.INT, previous(), 3);
    failsWith(MPI.ERR_TRUNCATE, () -> Request.waitAll(truncated));
    holds(truncated[0].isNull() && truncated[1].isNull());
    MPI.COMM_SELF.setErrhandler(MPI.ERRORS_ARE_FATAL);
    WORLD.setErrhandler(MPI.ERRORS_ARE_FATAL);
  }

  static void aRequestListedTwiceIsRefused() throws Exception {
    Request request = receive(1);
    send(1);
    throwsA(
        IllegalArgumentException.class,
        "twice",
        () -> Request.waitAll(new Request[] {request, request}));
    equal(Request.waitAllStatus(new Request[] {request})[0].getTag(), 1);
  }

  private static Request receive(int tag) throws MPIException {
    return MPI.COMM_SELF.iRecv(direct(0), 1, MPI.INT, 0, tag);
  }

  private static void send(int tag) throws MPIException {
    MPI.COMM_SELF.send(ints(tag), 1, MPI.INT, 0, tag);
  }

  private static <T> T eventually(Callable<T> poll) throws Exception {
    T answer = poll.call();
    while (answer == null) {
      answer = poll.call();
    }
    return answer;
  }
}
