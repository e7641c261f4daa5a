package mpi;

import java.nio.Buffer;

/**
 * The non-blocking sends and receives of {@link Comm} on arrays of primitives or of records. MPI
 * works on a native copy, which goes back into the array when a wait or a test finds the request
 * complete. They throw {@link UncheckedMPIException}.
 */
public sealed interface ArrayRequests permits Comm {
  /** As {@link Comm#iSend(Buffer, int, Datatype, int, int)}, on arrays. */
  default Request iSend(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.start(
                Routine.Isend, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#sendInit(Buffer, int, Datatype, int, int)}, on arrays. */
  default Prequest sendInit(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.prepare(
                Routine.Send_init, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#ibSend(Buffer, int, Datatype, int, int)}, on arrays. */
  default Request ibSend(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.start(
                Routine.Ibsend, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#bSendInit(Buffer, int, Datatype, int, int)}, on arrays. */
  default Prequest bSendInit(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.prepare(
                Routine.Bsend_init, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#isSend(Buffer, int, Datatype, int, int)}, on arrays. */
  default Request isSend(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.start(
                Routine.Issend, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#sSendInit(Buffer, int, Datatype, int, int)}, on arrays. */
  default Prequest sSendInit(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.prepare(
                Routine.Ssend_init, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#irSend(Buffer, int, Datatype, int, int)}, on arrays. */
  default Request irSend(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.start(
                Routine.Irsend, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#rSendInit(Buffer, int, Datatype, int, int)}, on arrays. */
  default Prequest rSendInit(Object buf, int count, Datatype type, int dest, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.prepare(
                Routine.Rsend_init, Access.READ, (Comm) this, buf, count, type, dest, tag));
  }

  /** As {@link Comm#iRecv(Buffer, int, Datatype, int, int)}, on arrays. */
  default Request iRecv(Object buf, int count, Datatype type, int source, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.start(
                Routine.Irecv, Access.WRITE, (Comm) this, buf, count, type, source, tag));
  }

  /** As {@link Comm#recvInit(Buffer, int, Datatype, int, int)}, on arrays. */
  default Prequest recvInit(Object buf, int count, Datatype type, int source, int tag) {
    return Unchecked.get(
        () ->
            PointToPoint.prepare(
                Routine.Recv_init, Access.WRITE, (Comm) this, buf, count, type, source, tag));
  }
}
