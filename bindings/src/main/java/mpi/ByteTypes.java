package mpi;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Rebuilds datatypes from bytes alone, for libraries that crash on the pair types in them. Closing
 * frees what was built.
 */
final class ByteTypes implements AutoCloseable {
  private final List<Datatype> made = new ArrayList<>();
  private final IdentityHashMap<Layout, Datatype> items = new IdentityHashMap<>();

  /** A committed handle for the same bytes. It is the type's own if that holds no pairs. */
  long handleOf(Datatype type) throws MPIException {
    long own = type.committed();
    return type.isUniform() ? own : handleOf(type.layout());
  }

  long handleOf(Layout layout) throws MPIException {
    Datatype rebuilt = rebuild(layout);
    rebuilt.commit();
    return rebuilt.handle;
  }

  @Override
  public void close() throws MPIException {
    for (Datatype type : made) {
      type.free();
    }
  }

  /** MPICH warns of datatypes that are left at the end. */
  void closeAtEnd() {
    Lifecycle.beforeEnd(
        () -> {
          try {
            close();
          } catch (MPIException e) {
            throw new UncheckedMPIException(e);
          }
        });
  }

  private Datatype rebuild(Layout layout) throws MPIException {
    if (layout.isDense() && layout.size() <= Integer.MAX_VALUE) {
      return keep(Datatype.createContiguous((int) layout.size(), MPI.BYTE));
    }
    List<Layout.Part> parts = layout.parts();
    int[] lengths = new int[parts.size()];
    long[] offsets = new long[parts.size()];
    Datatype[] types = new Datatype[parts.size()];
    for (int i = 0; i < types.length; i++) {
      Layout.Part part = parts.get(i);
      // The parts of an indexed type are many, and all of one item.
      Datatype item = items.get(part.item());
      if (item == null) {
        item = rebuild(part.item());
        items.put(part.item(), item);
      }
      boolean single = part.blocks() == 1;
      lengths[i] = single ? part.count() : 1;
      offsets[i] = part.offset();
      types[i] =
          single ? item : keep(Datatype.vector(part.blocks(), part.count(), part.stride(), item));
    }
    return keep(
        keep(Datatype.struct(lengths, offsets, types)).resized(layout.lb(), layout.extent()));
  }

  private Datatype keep(Datatype type) {
    made.add(type);
    return type;
  }
}
