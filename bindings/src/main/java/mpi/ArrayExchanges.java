package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking all-gathers and all-to-alls of {@link Comm} on arrays, as in {@link
 * ArrayRequests}.
 */
public sealed interface ArrayExchanges permits Comm {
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
}
