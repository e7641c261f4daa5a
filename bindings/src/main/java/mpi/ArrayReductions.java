package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The non-blocking reductions of {@link Comm} on arrays, as in {@link ArrayRequests}. */
public sealed interface ArrayReductions permits Comm {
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
