package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking broadcast, gathers and scatters of {@link Comm} on arrays, as in {@link
 * ArrayRequests}.
 */
public sealed interface ArrayRootedCollectives permits Comm {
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
}
