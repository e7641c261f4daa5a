package mpi;

import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@link Comm} that move any {@link java.io.Serializable} object, or null, of any
 * size. The JVM's serialization filter applies to what arrives.
 *
 * <p>If an object cannot be serialized, the call throws {@link UncheckedMPIException} on its rank
 * and on each rank that would have got it, so that none is left waiting.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
public sealed interface ObjectCalls permits Comm {
  /** Sends a copy of an object, for {@link #recvObject}. It may wait for the receive. */
  default void sendObject(@Nullable Object value, int dest, int tag) {
    try (EncodedObject object = new EncodedObject().set(value)) {
      ObjectTransfers.send(object, (Comm) this, dest, tag);
      object.throwIfFailure();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** Waits for an object. From {@link MPI#PROC_NULL} it is null. */
  default <T> T recvObject(int source, int tag) {
    return this.<T>recvObjectWithStatus(source, tag).value();
  }

  /** As {@link #recvObject}, with the source and the tag that matched. */
  default <T> Received<T> recvObjectWithStatus(int source, int tag) {
    if (source == MPI.PROC_NULL) {
      return new Received<>(null, source, MPI.ANY_TAG);
    }
    try (EncodedObject object = new EncodedObject()) {
      Status status = ObjectTransfers.receive(object, (Comm) this, source, tag);
      return new Received<>((T) object.get(), status.getSource(), status.getTag());
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** Sends one object and receives another at once, so that a ring of ranks cannot deadlock. */
  default <T> T sendRecvObject(
      @Nullable Object value, int dest, int sendtag, int source, int recvtag) {
    try (EncodedObject sent = new EncodedObject().set(value);
        EncodedObject received = new EncodedObject()) {
      Request sending = ObjectTransfers.startSending(sent, (Comm) this, dest, sendtag);
      try {
        if (source != MPI.PROC_NULL) {
          ObjectTransfers.receive(received, (Comm) this, source, recvtag);
        }
      } finally {
        sending.waitFor();
      }
      sent.throwIfFailure();
      return source == MPI.PROC_NULL ? null : (T) received.get();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** Returns the root's value there, and a copy of it on the other ranks, which may pass null. */
  default <T> T bcastObject(@Nullable T value, int root) {
    return (T) Unchecked.get(() -> collectives().broadcast(value, root));
  }

  /** Gives each rank a copy of its element of the root's list. The others may pass null. */
  default <T> T scatterObjects(@Nullable List<? extends T> values, int root) {
    return (T) Unchecked.get(() -> collectives().scatter(values, root));
  }

  /** Returns copies of all ranks' values at the root, in rank order, and null elsewhere. */
  default <T> List<T> gatherObjects(@Nullable T value, int root) {
    return (List<T>) Unchecked.get(() -> collectives().gather(value, root));
  }

  /** Returns copies of all ranks' values on every rank, in rank order. */
  default <T> List<T> allGatherObjects(@Nullable T value) {
    return (List<T>) Unchecked.get(() -> collectives().allGather(value));
  }

  /**
   * Combines all ranks' values in rank order, and returns the result at the root and null
   * elsewhere. The function must be associative. It gets copies, which it may change.
   */
  default <T> T reduceObject(T value, BinaryOperator<T> op, int root) {
    return (T) Unchecked.get(() -> collectives().reduce(value, (BinaryOperator<Object>) op, root));
  }

  /** As {@link #reduceObject}, with the result on every rank. */
  default <T> T allReduceObject(T value, BinaryOperator<T> op) {
    return (T) Unchecked.get(() -> collectives().allReduce(value, (BinaryOperator<Object>) op));
  }

  private ObjectCollectives collectives() throws MPIException {
    return ((Comm) this).objectCollectives();
  }
}
