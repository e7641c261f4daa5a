package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import mpi.ffi.Constant;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of objects on one communicator. No rank knows the others' lengths, so all but the
 * broadcast are made of messages, on a duplicate where the program's wildcards cannot meet them.
 */
final class ObjectCollectives {
  private static final int TAG = 0;

  private final Comm comm;
  private final int rank;
  private final int size;
  private @Nullable Comm duplicate;

  ObjectCollectives(Comm comm) throws MPIException {
    Membership self = comm.membership();
    if (self.inter()) {
      throw Errors.of(
          Constant.ERR_COMM,
          "collectives of objects need an Intracomm: merge the intercommunicator first");
    }
    this.comm = comm;
    rank = self.rank();
    size = self.size();
  }

  /** Frees the duplicate, by the routine that is about to free the communicator. */
  void free(Routine routine) throws MPIException {
    if (duplicate != null) {
      routine.update(duplicate.handle);
      duplicate = null;
    }
  }

  @Nullable Object broadcast(@Nullable Object value, int root) throws MPIException {
    try (EncodedObject object = new EncodedObject()) {
      ObjectTransfers.broadcast(isRoot(root) ? object.set(value) : object, comm, root);
      object.throwIfFailure();
      return rank == root ? value : object.get();
    }
  }

  @Nullable Object scatter(@Nullable List<?> values, int root) throws MPIException {
    try (EncodedObject object = new EncodedObject();
        EncodedObject firstFailure = new EncodedObject().set("")) {
      if (!isRoot(root)) {
        ObjectTransfers.receive(object, duplicate(), root, TAG);
        return object.get();
      }
      Object[] parts = values == null ? new Object[0] : values.toArray();
      // The root's own part comes last, and so stays in the object.
      for (int step = 1; step <= size; step++) {
        int peer = (root + step) % size;
        if (parts.length == size) {
          object.set(parts[peer]);
        } else {
          object.fail("scatters " + parts.length + " objects to " + size + " ranks", null);
        }
        if (object.isFailure() && !firstFailure.isFailure()) {
          firstFailure.failLike(object);
        }
        if (peer != root) {
          ObjectTransfers.send(object, duplicate(), peer, TAG);
        }
      }
      firstFailure.throwIfFailure();
      return object.get();
    }
  }

  @Nullable List<@Nullable Object> gather(@Nullable Object value, int root) throws MPIException {
    try (EncodedObject own = new EncodedObject().set(value)) {
      Object[] all = collect(own, root);
      own.throwIfFailure();
      return rank == root ? new ArrayList<>(Arrays.asList(all)) : null;
    }
  }

  @Nullable Object allGather(@Nullable Object value) throws MPIException {
    try (EncodedObject object = new EncodedObject().set(value)) {
      Object[] all = collect(object, 0);
      if (rank == 0 && !object.isFailure()) {
        object.set(new ArrayList<>(Arrays.asList(all)));
      }
      ObjectTransfers.broadcast(object, comm, 0);
      return object.get();
    }
  }

  @Nullable Object reduce(@Nullable Object value, BinaryOperator<Object> op, int root)
      throws MPIException {
    boolean isRoot = isRoot(root);
    try (EncodedObject object = new EncodedObject().set(value)) {
      reduceToFirst(object, op);
      if (rank == 0 && !isRoot) {
        ObjectTransfers.send(object, duplicate(), root, TAG);
      } else if (isRoot && rank != 0) {
        ObjectTransfers.receive(object, duplicate(), 0, TAG);
      }
      object.throwIfFailure();
      return isRoot ? object.get() : null;
    }
  }

  @Nullable Object allReduce(@Nullable Object value, BinaryOperator<Object> op)
      throws MPIException {
    try (EncodedObject object = new EncodedObject().set(value)) {
      reduceToFirst(object, op);
      ObjectTransfers.broadcast(object, comm, 0);
      return object.get();
    }
  }

  /** Returns every rank's object at the root, whose own then turns into the first failure. */
  private Object[] collect(EncodedObject own, int root) throws MPIException {
    if (!isRoot(root)) {
      ObjectTransfers.send(own, duplicate(), root, TAG);
      return new Object[0];
    }
    Object[] all = new Object[size];
    all[root] = own.getOrFail();
    for (int peer = 0; peer < size; peer++) {
      if (peer != root) {
        all[peer] = receiveFor(own, peer);
      }
    }
    return all;
  }

  /** A binomial tree in which the left operand always covers the lower ranks. */
  private void reduceToFirst(EncodedObject own, BinaryOperator<Object> op) throws MPIException {
    int span = rank == 0 ? size : Math.min(Integer.lowestOneBit(rank), size - rank);
    if (span > 1) {
      // A copy, so that the function may change its left operand.
      Object result = own.getOrFail();
      for (int distance = 1; distance < span; distance *= 2) {
        result = combine(own, op, result, receiveFor(own, rank + distance));
      }
      if (!own.isFailure()) {
        own.set(result);
      }
    }
    if (rank != 0) {
      ObjectTransfers.send(own, duplicate(), rank - Integer.lowestOneBit(rank), TAG);
    }
  }

  private static @Nullable Object combine(
      EncodedObject own, BinaryOperator<Object> op, @Nullable Object left, @Nullable Object right) {
    try {
      return own.isFailure() ? null : op.apply(left, right);
    } catch (RuntimeException | Error e) {
      own.fail("cannot reduce: the function threw " + e, e);
      return null;
    }
  }

  /** A peer's object. If it has none, this rank's own takes on the failure. */
  private @Nullable Object receiveFor(EncodedObject own, int peer) throws MPIException {
    try (EncodedObject received = new EncodedObject()) {
      ObjectTransfers.receive(received, duplicate(), peer, TAG);
      Object value = received.getOrFail();
      if (received.isFailure() && !own.isFailure()) {
        own.failLike(received);
      }
      return value;
    }
  }

  private boolean isRoot(int root) throws MPIException {
    if (root < 0 || root >= size) {
      throw Errors.of(Constant.ERR_ROOT, "there is no rank " + root + " among " + size);
    }
    return rank == root;
  }

  /** Every rank first needs it in the same collective. */
  private Comm duplicate() throws MPIException {
    if (duplicate == null) {
      duplicate = new Comm(comm.dup(comm.live()));
    }
    return duplicate;
  }
}
