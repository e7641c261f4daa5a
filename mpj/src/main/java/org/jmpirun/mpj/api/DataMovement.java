package org.jmpirun.mpj.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that move items without combining them. Primitives with equal counts take the
 * library's own forms. The side that only a root has is null elsewhere.
 */
record DataMovement(mpi.Intracomm comm) {
  void broadcast(@Nullable Object buffer, int offset, int count, Datatype type, int root)
      throws mpi.MPIException {
    boolean isRoot = comm.getRank() == root;
    ArraySlice slice = Packing.whole(buffer, offset, count, type);
    if (buffer instanceof mpjbuf.Buffer packed) {
      byte[] bytes = comm.bcastObject(isRoot ? (byte[]) slice.copy() : null, root);
      packed.setSize(bytes.length);
      System.arraycopy(bytes, 0, packed.bytes(), 0, bytes.length);
    } else if (slice.base() == BaseType.OBJECT) {
      slice.storeObjects(comm.bcastObject(isRoot ? (Object[]) slice.copy() : null, root));
    } else if (isRoot) {
      comm.bcast(slice.input(), slice.elements(), typeOf(slice), root);
    } else {
      Object output = slice.output();
      comm.bcast(output, slice.elements(), typeOf(slice), root);
      slice.store(output);
    }
  }

  /** {@code all} holds the items of every rank. */
  void gather(ArraySlice own, @Nullable ArraySlice all, int root) throws mpi.MPIException {
    if (all == null) {
      comm.gather(
          own.input(), own.elements(), typeOf(own), null, own.elements(), typeOf(own), root);
      return;
    }
    Object output = all.output();
    comm.gather(own.input(), own.elements(), typeOf(own), output, share(all), typeOf(all), root);
    all.store(output);
  }

  void gatherBlocks(ArraySlice own, @Nullable RankBlocks all, int root) throws mpi.MPIException {
    if (own.base() == BaseType.OBJECT) {
      List<Object[]> gathered = comm.gatherObjects((Object[]) own.copy(), root);
      if (all != null) {
        all.storeObjects(gathered);
      }
    } else if (all == null) {
      comm.gatherv(own.input(), own.elements(), typeOf(own), root);
    } else {
      Object output = all.output();
      comm.gatherv(
          own.input(),
          own.elements(),
          typeOf(own),
          output,
          all.counts,
          all.displacements,
          all.base.engineType(),
          root);
      all.store(output);
    }
  }

  void scatter(@Nullable ArraySlice all, ArraySlice own, int root) throws mpi.MPIException {
    Object output = own.output();
    if (all == null) {
      comm.scatter(null, own.elements(), typeOf(own), output, own.elements(), typeOf(own), root);
    } else {
      comm.scatter(all.input(), share(all), typeOf(all), output, own.elements(), typeOf(own), root);
    }
    own.store(output);
  }

  void scatterBlocks(@Nullable RankBlocks all, ArraySlice own, int root) throws mpi.MPIException {
    if (own.base() == BaseType.OBJECT) {
      own.storeObjects(comm.scatterObjects(all == null ? null : all.objects(), root));
      return;
    }
    Object output = own.output();
    if (all == null) {
      comm.scatterv(output, own.elements(), typeOf(own), root);
    } else {
      comm.scatterv(
          all.input(),
          all.counts,
          all.displacements,
          all.base.engineType(),
          output,
          own.elements(),
          typeOf(own),
          root);
    }
    own.store(output);
  }

  void allGather(ArraySlice own, ArraySlice all) throws mpi.MPIException {
    Object output = all.output();
    comm.allGather(own.input(), own.elements(), typeOf(own), output, share(all), typeOf(all));
    all.store(output);
  }

  void allGatherBlocks(ArraySlice own, RankBlocks all) throws mpi.MPIException {
    if (own.base() == BaseType.OBJECT) {
      all.storeObjects(comm.allGatherObjects((Object[]) own.copy()));
      return;
    }
    Object output = all.output();
    comm.allGatherv(
        own.input(),
        own.elements(),
        typeOf(own),
        output,
        all.counts,
        all.displacements,
        all.base.engineType());
    all.store(output);
  }

  void allToAll(ArraySlice sent, ArraySlice received) throws mpi.MPIException {
    Object output = received.output();
    comm.allToAll(
        sent.input(), share(sent), typeOf(sent), output, share(received), typeOf(received));
    received.store(output);
  }

  void allToAllBlocks(RankBlocks sent, RankBlocks received) throws mpi.MPIException {
    if (sent.base == BaseType.OBJECT) {
      List<Object[]> own = sent.objects();
      for (int root = 0; root < own.size(); root++) {
        received.slices.get(root).storeObjects(comm.scatterObjects(own, root));
      }
      return;
    }
    Object output = received.output();
    comm.allToAllv(
        sent.input(),
        sent.counts,
        sent.displacements,
        sent.base.engineType(),
        output,
        received.counts,
        received.displacements,
        received.base.engineType());
    received.store(output);
  }

  private int share(ArraySlice all) throws mpi.MPIException {
    return all.elements() / comm.getSize();
  }

  private static mpi.Datatype typeOf(ArraySlice slice) {
    return slice.base().engineType();
  }
}
