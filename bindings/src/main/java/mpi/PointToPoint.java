package mpi;

import org.jspecify.annotations.Nullable;

/** The sends and receives that differ only in their routine. */
final class PointToPoint {
  private PointToPoint() {}

  static void send(
      Routine routine,
      Comm comm,
      @Nullable Object buffer,
      int count,
      Datatype type,
      int peer,
      int tag)
      throws MPIException {
    if (PlainCalls.send(routine, comm, buffer, count, type, peer, tag)) {
      return;
    }
    try (Call call = Call.blocking()) {
      call.data(buffer, Access.READ, count, type)
          .value(peer)
          .value(tag)
          .value(comm.live())
          .run(routine);
    }
  }

  static Status receive(
      Comm comm, @Nullable Object buffer, int count, Datatype type, int peer, int tag)
      throws MPIException {
    Status status = PlainCalls.receive(comm, buffer, count, type, peer, tag);
    if (status != null) {
      return status;
    }
    try (Call call = Call.blocking()) {
      return call.data(buffer, Access.WRITE, count, type)
          .value(peer)
          .value(tag)
          .value(comm.live())
          .status(Routine.Recv);
    }
  }

  static Request start(
      Routine routine,
      Access access,
      Comm comm,
      Object buffer,
      int count,
      Datatype type,
      int peer,
      int tag)
      throws MPIException {
    Request started = PlainCalls.start(routine, access, comm, buffer, count, type, peer, tag);
    if (started != null) {
      return started;
    }
    try (Call call = Call.nonBlocking()) {
      return call.data(buffer, access, count, type)
          .value(peer)
          .value(tag)
          .value(comm.live())
          .start(routine);
    }
  }

  static Prequest prepare(
      Routine routine,
      Access access,
      Comm comm,
      Object buffer,
      int count,
      Datatype type,
      int peer,
      int tag)
      throws MPIException {
    try (Call call = Call.nonBlocking()) {
      call.data(buffer, access, count, type).value(peer).value(tag).value(comm.live());
      Prequest request = new Prequest(call.result(routine));
      request.retaining(call.keep()).completed();
      return request;
    }
  }
}
