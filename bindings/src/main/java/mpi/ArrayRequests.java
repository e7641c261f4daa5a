package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking calls of {@link Comm} on arrays of primitives or of records. MPI works on a
 * native copy, which goes back into the array when a wait or a test finds the request complete.
 * They throw {@link UncheckedMPIException}.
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

  /** As {@link Comm#iBcast(Buffer, int, Datatype, int)}, on arrays. */
  default Request iBcast(Object buf, int count, Datatype type, int root) {
    return Unchecked.get(
        () -> RootedCollectives.bcast(Call.nonBlocking(), (Comm) this, buf, count, type, root));
  }

  /** As {@link Comm#iGather(Buffer, int, Datatype, Buffer, int, Datatype, int)}, on arrays. */
  default Request iGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.gather(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  /** As {@link Comm#iGather(Buffer, int, Datatype, int)}, on arrays. */
  default Request iGather(Object buf, int count, Datatype type, int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.gather(
                Call.nonBlocking(),
                (Comm) this,
                ((Comm) this).inPlaceAt(root, buf),
                count,
                type,
                buf,
                count,
                type,
                root));
  }

  /**
   * As {@link Comm#iGatherv(Buffer, int, Datatype, Buffer, int[], int[], Datatype, int)}, on
   * arrays.
   */
  default Request iGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype,
      int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.gatherv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype,
                root));
  }

  /** As {@link Comm#iGatherv(Buffer, int[], int[], Datatype, int)}, on arrays. */
  default Request iGatherv(
      Object recvbuf, int[] recvcounts, int[] displs, Datatype recvtype, int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.gatherv(
                Call.nonBlocking(),
                (Comm) this,
                Call.IN_PLACE,
                0,
                recvtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype,
                root));
  }

  /** As {@link Comm#iGatherv(Buffer, int, Datatype, int)}, on arrays. */
  default Request iGatherv(Object sendbuf, int sendcount, Datatype sendtype, int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.gatherv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                null,
                null,
                null,
                sendtype,
                root));
  }

  /** As {@link Comm#iScatter(Buffer, int, Datatype, Buffer, int, Datatype, int)}, on arrays. */
  default Request iScatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.scatter(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  /** As {@link Comm#iScatter(Buffer, int, Datatype, int)}, on arrays. */
  default Request iScatter(Object buf, int count, Datatype type, int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.scatter(
                Call.nonBlocking(),
                (Comm) this,
                buf,
                count,
                type,
                ((Comm) this).inPlaceAt(root, buf),
                count,
                type,
                root));
  }

  /**
   * As {@link Comm#iScatterv(Buffer, int[], int[], Datatype, Buffer, int, Datatype, int)}, on
   * arrays.
   */
  default Request iScatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.scatterv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  /** As {@link Comm#iScatterv(Buffer, int[], int[], Datatype, int)}, on arrays. */
  default Request iScatterv(
      Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.scatterv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                Call.IN_PLACE,
                0,
                sendtype,
                root));
  }

  /** As {@link Comm#iScatterv(Buffer, int, Datatype, int)}, on arrays. */
  default Request iScatterv(Object recvbuf, int recvcount, Datatype recvtype, int root) {
    return Unchecked.get(
        () ->
            RootedCollectives.scatterv(
                Call.nonBlocking(),
                (Comm) this,
                null,
                null,
                null,
                recvtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  /** As {@link Comm#iAllGather(Buffer, int, Datatype, Buffer, int, Datatype)}, on arrays. */
  default Request iAllGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_ALL.allGather(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype));
  }

  /** As {@link Comm#iAllGather(Buffer, int, Datatype)}, on arrays. */
  default Request iAllGather(Object buf, int count, Datatype type) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_ALL.allGather(
                Call.nonBlocking(), (Comm) this, Call.IN_PLACE, count, type, buf, count, type));
  }

  /**
   * As {@link Comm#iAllGatherv(Buffer, int, Datatype, Buffer, int[], int[], Datatype)}, on arrays.
   */
  default Request iAllGatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_ALL.allGatherv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype));
  }

  /** As {@link Comm#iAllGatherv(Buffer, int[], int[], Datatype)}, on arrays. */
  default Request iAllGatherv(
      Object recvbuf, int @Nullable [] recvcounts, int @Nullable [] displs, Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_ALL.allGatherv(
                Call.nonBlocking(),
                (Comm) this,
                Call.IN_PLACE,
                0,
                recvtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype));
  }

  /** As {@link Comm#iAllToAll(Buffer, int, Datatype, Buffer, int, Datatype)}, on arrays. */
  default Request iAllToAll(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_ALL.allToAll(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype));
  }

  /**
   * As {@link Comm#iAllToAllv(Buffer, int[], int[], Datatype, Buffer, int[], int[], Datatype)}, on
   * arrays.
   */
  default Request iAllToAllv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_ALL.allToAllv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype));
  }

  /**
   * As {@link Comm#iNeighborAllGather(Buffer, int, Datatype, Buffer, int, Datatype)}, on arrays.
   */
  default Request iNeighborAllGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_NEIGHBORS.allGather(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype));
  }

  /**
   * As {@link Comm#iNeighborAllGatherv(Buffer, int, Datatype, Buffer, int[], int[], Datatype)}, on
   * arrays.
   */
  default Request iNeighborAllGatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_NEIGHBORS.allGatherv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype));
  }

  /** As {@link Comm#iNeighborAllToAll(Buffer, int, Datatype, Buffer, int, Datatype)}, on arrays. */
  default Request iNeighborAllToAll(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_NEIGHBORS.allToAll(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype));
  }

  /**
   * As {@link Comm#iNeighborAllToAllv(Buffer, int[], int[], Datatype, Buffer, int[], int[],
   * Datatype)}, on arrays.
   */
  default Request iNeighborAllToAllv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype) {
    return Unchecked.get(
        () ->
            Exchanges.AMONG_NEIGHBORS.allToAllv(
                Call.nonBlocking(),
                (Comm) this,
                sendbuf,
                sendcounts,
                sdispls,
                sendtype,
                recvbuf,
                recvcounts,
                displs,
                recvtype));
  }

  /** As {@link Comm#iReduce(Buffer, Buffer, int, Datatype, Op, int)}, on arrays. */
  default Request iReduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    return Unchecked.get(
        () ->
            Reductions.reduce(
                Call.nonBlocking(), (Comm) this, sendbuf, recvbuf, count, type, op, root));
  }

  /** As {@link Comm#iReduce(Buffer, int, Datatype, Op, int)}, on arrays. */
  default Request iReduce(Object buf, int count, Datatype type, Op op, int root) {
    return Unchecked.get(
        () -> Reductions.reduce(Call.nonBlocking(), (Comm) this, null, buf, count, type, op, root));
  }

  /** As {@link Comm#iAllReduce(Buffer, Buffer, int, Datatype, Op)}, on arrays. */
  default Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return Unchecked.get(
        () ->
            Reductions.allReduce(
                Call.nonBlocking(), (Comm) this, sendbuf, recvbuf, count, type, op));
  }

  /** As {@link Comm#iAllReduce(Buffer, int, Datatype, Op)}, on arrays. */
  default Request iAllReduce(Object buf, int count, Datatype type, Op op) {
    return Unchecked.get(
        () -> Reductions.allReduce(Call.nonBlocking(), (Comm) this, null, buf, count, type, op));
  }

  /** As {@link Comm#iReduceScatter(Buffer, Buffer, int[], Datatype, Op)}, on arrays. */
  default Request iReduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
    return Unchecked.get(
        () ->
            Reductions.reduceScatter(
                Call.nonBlocking(), (Comm) this, sendbuf, recvbuf, recvcounts, type, op));
  }

  /** As {@link Comm#iReduceScatter(Buffer, int[], Datatype, Op)}, on arrays. */
  default Request iReduceScatter(Object buf, int[] recvcounts, Datatype type, Op op) {
    return Unchecked.get(
        () ->
            Reductions.reduceScatter(
                Call.nonBlocking(), (Comm) this, null, buf, recvcounts, type, op));
  }

  /** As {@link Comm#iReduceScatterBlock(Buffer, Buffer, int, Datatype, Op)}, on arrays. */
  default Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op) {
    return Unchecked.get(
        () ->
            Reductions.reduceScatterBlock(
                Call.nonBlocking(), (Comm) this, sendbuf, recvbuf, recvcount, type, op));
  }

  /** As {@link Comm#iReduceScatterBlock(Buffer, int, Datatype, Op)}, on arrays. */
  default Request iReduceScatterBlock(Object buf, int recvcount, Datatype type, Op op) {
    return Unchecked.get(
        () ->
            Reductions.reduceScatterBlock(
                Call.nonBlocking(), (Comm) this, null, buf, recvcount, type, op));
  }
}
