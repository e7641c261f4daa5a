package mpi;

import java.util.Arrays;
import java.util.Objects;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Adds the program's buffers to a {@link Call}, with their counts, datatypes and operations. It
 * checks each buffer, and passes a copy where MPI can't use it as it is.
 */
abstract sealed class BufferArguments extends CallArguments permits Call {
  /** Stands for {@code MPI_IN_PLACE} where a buffer goes. */
  static final Object IN_PLACE = new Object();

  private static final long IN_PLACE_ADDRESS = Handle.IN_PLACE.value();

  final CallBuffers buffers = new CallBuffers();

  /** A blocking call's user function, to be given back when the call ends. */
  @Nullable UserOperation operation;

  private boolean packing;

  /**
   * Makes the buffers that follow reach MPI as packed copies of predefined elements, unless they
   * are that already or have too many for a count.
   */
  Call packing(boolean wanted) {
    packing = wanted;
    return (Call) this;
  }

  /** Does the same for a reduction, where that makes no difference to the operation. */
  Call packingFor(Datatype type, Op op) {
    return packing(op.uf != null && !type.layout().isDense());
  }

  /**
   * Replaces the datatype just added by this one's own handle, for a call that computes with it.
   */
  Call asNumbersOf(Datatype type) {
    if (Workarounds.DERIVED_FLOAT_INT_CRASH && type.layout().size() > 0) {
      arguments[argumentCount - 1] = type.handle;
    }
    return (Call) this;
  }

  /** Adds the address of a buffer that must hold so many items. */
  Call buffer(@Nullable Object buffer, Access access, long count, Datatype type)
      throws MPIException {
    return buffer(buffer, access, count, type, packs(1, type));
  }

  private Call buffer(
      @Nullable Object buffer, Access access, long count, Datatype type, boolean packed)
      throws MPIException {
    if (access == Access.NONE) {
      // Some libraries refuse a null pointer even where they ignore the buffer.
      return value(scratch.allocate(0));
    }
    if (isInPlace(buffer)) {
      return value(IN_PLACE_ADDRESS);
    }
    UserBuffer opened = open(buffer, access, false);
    opened.cover(count, type);
    return packed && !type.layout().isDense()
        ? value(packedAddress(opened, count, type, false))
        : address(opened);
  }

  /** Adds a copy of a buffer for MPI to read, so that it may write to the buffer meanwhile. */
  Call snapshot(@Nullable Object buffer, long count, Datatype type) throws MPIException {
    buffer(buffer, Access.READ, count, type);
    long bytes =
        count == 0 || packs(1, type) ? count * type.layout().size() : type.layout().end(count);
    long copy = lastingMemory().allocate(bytes);
    Memory.copy(arguments[--argumentCount], copy, bytes);
    return value(copy);
  }

  /** Adds memory for so many items that MPI may write and nobody reads. */
  Call discarded(int count, Datatype type) {
    Layout layout = type.layout();
    if (packs(1, type)) {
      return value(lastingMemory().allocate(count * layout.size()));
    }
    long start = count == 0 ? 0 : layout.start(count);
    return value(lastingMemory().allocate(count == 0 ? 0 : layout.end(count) - start) - start);
  }

  /**
   * Adds a window's memory, which other ranks reach at any time, so that no copy can stand in.
   * Returns whether it is a {@code ByteBuffer} in the other byte order.
   */
  boolean exposed(Object buffer, long bytes) throws MPIException {
    UserBuffer opened = open(buffer, Access.UPDATE, true);
    opened.cover(bytes, MPI.BYTE);
    if (opened.needsStandIn()) {
      throw UserBuffer.foreignOrder("the window's buffer");
    }
    address(opened);
    return opened.isForeignBytes();
  }

  /** Adds a buffer, its count and its datatype. */
  Call data(@Nullable Object buffer, Access access, int count, Datatype type) throws MPIException {
    return data(buffer, access, count, type, 1);
  }

  /**
   * Adds a buffer that holds {@code count} items for each of so many peers, the count and the
   * datatype.
   */
  Call data(@Nullable Object buffer, Access access, int count, Datatype type, int peers)
      throws MPIException {
    if (access == Access.NONE || isInPlace(buffer)) {
      return buffer(buffer, access, 0, type).value(0).value(MPI.BYTE.handle);
    }
    long committed = type.committed(access);
    boolean packed = packs(count, type);
    buffer(buffer, access, (long) Errors.requireCount(count) * peers, type, packed);
    return packed ? packedItems(count, type) : value(count).value(committed);
  }

  /**
   * Adds a buffer, a count and a datatype for a file, packed where they have gaps.
   *
   * @param bytes how much of the message to transfer
   * @param swapped whether the file's numbers are in the other byte order
   */
  Call fileData(
      @Nullable Object buffer, Access access, int count, Datatype type, long bytes, boolean swapped)
      throws MPIException {
    boolean copied = !type.layout().isDense() || (swapped && type.hasWideElements());
    long committed = type.committed();
    UserBuffer opened = open(buffer, access, false);
    opened.cover(count, type);
    value(copied ? packedAddress(opened, count, type, swapped) : stagedAddress(opened));
    long elements = bytes / type.packedElement().layout().size();
    if (elements <= Integer.MAX_VALUE) {
      return value(elements).value(type.packedElement().handle);
    }
    return value(bytes / type.layout().size()).value(copied ? type.packedItem().handle : committed);
  }

  /**
   * Adds the side of a collective that this rank doesn't use, or uses in place, with the count and
   * datatype of its other side. MPI should ignore them, but libraries pick algorithms by them.
   */
  Call unused(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    long committed = type.committed();
    value(isInPlace(buffer) ? IN_PLACE_ADDRESS : scratch.allocate(0));
    return packs(Errors.requireCount(count), type)
        ? packedItems(count, type)
        : value(count).value(committed);
  }

  /**
   * Turns the count just added into counts and displacements that give each peer that same block.
   */
  Call sameForAll(int peers) {
    long type = arguments[--argumentCount];
    int[] counts = new int[peers];
    Arrays.fill(counts, (int) arguments[--argumentCount]);
    return ints(counts).ints(new int[peers]).value(type);
  }

  /** Adds a buffer, its counts, its displacements and its datatype. */
  Call blocks(@Nullable Object buffer, Access access, Blocks blocks, Datatype type)
      throws MPIException {
    long committed = type.committed(access);
    UserBuffer opened = open(buffer, access, false);
    opened.cover(blocks, type);
    if (packs(blocks.total(), type)) {
      Blocks packed = blocks.packed(type);
      value(packedAddress(opened, blocks.total(), type, false))
          .ints(packed.counts())
          .ints(packed.displacements());
      return value(type.packedElement().handle);
    }
    return address(opened).ints(blocks.counts()).ints(blocks.displacements()).value(committed);
  }

  /** Adds a native buffer, its counts, its displacements in bytes and a datatype for each block. */
  Call blocks(@Nullable Object buffer, Access access, Blocks blocks, Datatype[] types)
      throws MPIException {
    Errors.requireLength("the array of datatypes", types.length, blocks.number());
    UserBuffer opened = open(buffer, access, true);
    long[] handles = new long[blocks.number()];
    int[] counts = new int[handles.length];
    for (int i = 0; i < handles.length; i++) {
      handles[i] = types[i].committed(access);
      // Libraries skip a block by its count alone, while the peer waits for an empty message.
      counts[i] = types[i].layout().size() == 0 ? 0 : blocks.count(i);
    }
    opened.cover(blocks, types);
    address(opened);
    int[] displacements = blocks.displacements();
    if (handles.length == 1 && Workarounds.LONE_ALLTOALLW_SCALES_OFFSETS) {
      arguments[argumentCount - 1] += displacements[0];
      displacements = new int[1];
    }
    ints(counts).ints(displacements).handles(handles);
    return (Call) this;
  }

  /** Checks that MPI can compute with the buffers added so far, as numbers of that datatype. */
  Call requireNumbersOf(Datatype type) throws MPIException {
    buffers.requireNumbersOf(type);
    return (Call) this;
  }

  /** Adds a datatype and the operation that reduces it. */
  Call reduction(Datatype type, Op op) throws MPIException {
    long committed = type.committed();
    boolean packed = packs(1, type);
    value(packed ? type.packedItem().handle : committed).requireNumbersOf(type);
    if (op.uf == null) {
      return value(op.live());
    }
    UserOperation borrowed = op.borrow(type);
    borrowed.takePacked(packed);
    if (retained == null) {
      operation = borrowed;
    } else {
      retained.add(borrowed);
    }
    return value(borrowed.handle());
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isInPlace(@Nullable Object buffer) {
    return buffer == IN_PLACE;
  }

  private UserBuffer open(@Nullable Object buffer, Access access, boolean mustBeNative)
      throws MPIException {
    if (retained == null) {
      return buffers.open(buffer, access, mustBeNative);
    }
    // A stand-in is delivered whole, since completing a request need not tell how much arrived.
    UserBuffer opened =
        buffers.open(
            buffer,
            access == Access.WRITE ? Access.UPDATE : access,
            mustBeNative || retained.nativeOnly);
    retained.keepReachable(Objects.requireNonNull(buffer, "the buffer is null"));
    return opened;
  }

  private Call address(UserBuffer opened) {
    return value(stagedAddress(opened));
  }

  private long stagedAddress(UserBuffer opened) {
    return opened.needsStandIn() ? opened.stage(lastingMemory()) : opened.address();
  }

  private long packedAddress(UserBuffer opened, long count, Datatype type, boolean swapped) {
    stagedAddress(opened);
    return opened.pack(count * type.layout().size(), swapped, lastingMemory());
  }

  private boolean packs(long count, Datatype type) {
    return (packing || type.layout().size() == 0)
        && !type.isPlain()
        && type.packedCount(count) <= Integer.MAX_VALUE;
  }

  /** Adds the count and the datatype of a packed copy. */
  private Call packedItems(int count, Datatype type) {
    return value(type.packedCount(count)).value(type.packedElement().handle);
  }
}
