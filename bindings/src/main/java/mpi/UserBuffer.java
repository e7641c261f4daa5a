package mpi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.MemorySegment.Scope;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.ReadOnlyBufferException;
import mpi.ffi.Arenas;
import mpi.ffi.Constant;
import mpi.ffi.DirectBuffers;
import mpi.ffi.Primitive;
import mpi.ffi.RecordLayout;
import mpi.ffi.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * One of the caller's buffers during an operation. It checks the buffer against what MPI will
 * touch, holds its arena open, and decides whether MPI gets the memory itself or a {@link StandIn}.
 * Blocking calls reuse their instances.
 */
final class UserBuffer {
  /** Copying the gaps too is quicker than skipping them, unless they are most of the span. */
  private static final int SPARSE_RATIO = 4;

  private static final Layout NOTHING = Layout.plain(0, 0);

  private final StandIn standIn = new StandIn();

  /** Also keeps a direct buffer from being collected while MPI has its address. */
  private @Nullable Object buffer;

  private @Nullable Scope arena;
  private boolean arenaHeld;
  private boolean onHeap;
  private Primitive element = Primitive.BYTE;
  private long capacity;
  private long address;
  private Access access = Access.NONE;
  private Layout layout = NOTHING;
  private long items;
  private long end;
  private @Nullable Blocks blocks;
  private Layout @Nullable [] blockLayouts;
  private @Nullable PackedCopy packed;
  private boolean packedSwapped;

  /** Finds out what kind of buffer this is, and refuses one that can't be used so. */
  void open(@Nullable Object buffer, Access access, boolean mustBeNative) throws MPIException {
    this.buffer = buffer;
    this.access = access;
    element = Primitive.BYTE;
    onHeap = false;
    if (buffer instanceof Buffer nio) {
      openBuffer(nio, mustBeNative);
    } else if (buffer instanceof MemorySegment segment) {
      openSegment(segment, mustBeNative);
    } else if (buffer instanceof Record[]) {
      onHeap = true;
      capacity = 0;
      standIn.of(buffer, 0, element);
    } else if (buffer != null) {
      openArray(buffer);
    } else if (mustBeNative) {
      throw new NullPointerException("the buffer is null");
    } else {
      capacity = 0;
      address = 0;
    }
    holdArena();
  }

  /** Checks that the buffer holds so many items. */
  void cover(long count, Datatype type) throws MPIException {
    takeType(type);
    items = count;
    end = requireRoom(0, count, layout);
    requireNativeOrder(type.hasWideElements());
  }

  /** Checks that the buffer holds the blocks of a collective. */
  void cover(Blocks blocks, Datatype type) throws MPIException {
    takeType(type);
    coverBlocks(blocks);
    requireNativeOrder(type.hasWideElements());
  }

  /** Checks that the buffer holds blocks of their own datatypes, at displacements in bytes. */
  void cover(Blocks blocks, Datatype[] types) throws MPIException {
    blockLayouts = new Layout[blocks.number()];
    boolean wideElements = false;
    for (int i = 0; i < blocks.number(); i++) {
      blockLayouts[i] = types[i].layout();
      wideElements |= blocks.count(i) > 0 && types[i].hasWideElements();
    }
    coverBlocks(blocks);
    requireNativeOrder(wideElements);
  }

  boolean needsStandIn() {
    return standIn.isInUse();
  }

  long address() {
    return address;
  }

  /** Makes the stand-in, and returns its address. */
  long stage(Scratch scratch) {
    address = scratch.allocate(end);
    standIn.placeAt(address);
    if (access != Access.WRITE) {
      copyIn();
    }
    return address;
  }

  /** Makes a packed copy of so many bytes, after any stand-in, and returns its address. */
  long pack(long bytes, boolean swapped, Scratch scratch) {
    packedSwapped = swapped;
    packed = new PackedCopy(address, scratch.allocate(bytes));
    if (access != Access.WRITE) {
      walk(packed.packer(), Long.MAX_VALUE);
      packed.swapBytes(layout, swapped ? items : 0);
    }
    return packed.address();
  }

  /** Gives the stand-in the buffer's present content. */
  void copyIn() {
    if (blocks == null
        && items * layout.size() >= end / SPARSE_RATIO
        && !(buffer instanceof Record[])) {
      standIn.fill.accept(0, end);
    } else {
      walk(standIn.fill, Long.MAX_VALUE);
    }
  }

  /** Whether MPI writes into a stand-in, which {@link #copyBack} must then deliver. */
  boolean needsCopyBack() {
    return (standIn.isInUse() || packed != null) && access != Access.READ;
  }

  /** Delivers the first bytes of the message, and nothing else. */
  void copyBack(long bytes) {
    if (packed != null) {
      packed.swapBytes(layout, packedSwapped ? items : 0);
      walk(packed.unpacker(), bytes);
    }
    if (standIn.isInUse()) {
      walk(standIn.deliver, bytes);
    }
  }

  /** Refuses a buffer whose bytes MPI would take for other numbers than the program does. */
  void requireNumbersOf(Datatype type) throws MPIException {
    if (end == 0) {
      return;
    }
    Primitive expected = type.element();
    if (element != expected
        && element != Primitive.BYTE
        && expected != Primitive.BYTE
        && (element.isFloating() || expected.isFloating())) {
      throw Errors.of(
          Constant.ERR_TYPE,
          "a buffer of "
              + element
              + " elements cannot be combined as MPI."
              + expected
              + ": use the matching datatype");
    }
  }

  /**
   * Refuses a {@code ByteBuffer} in the other byte order as numbers wider than a byte. To convert
   * it would be a guess: {@code slice}, {@code wrap} and {@code asByteBuffer} give that order to
   * native numbers too.
   */
  private void requireNativeOrder(boolean wideElements) throws MPIException {
    if (wideElements && end > 0 && isForeignBytes()) {
      throw foreignOrder("the ByteBuffer");
    }
  }

  /** Whether this is a {@code ByteBuffer} that is not in native order. */
  boolean isForeignBytes() {
    return element == Primitive.BYTE
        && buffer instanceof Buffer nio
        && !element.hasNativeOrder(nio);
  }

  static MPIException foreignOrder(String what) {
    return Errors.of(
        Constant.ERR_BUFFER,
        what
            + " has byte order BIG_ENDIAN, Java's default, but MPI needs "
            + ByteOrder.nativeOrder()
            + " here: allocate with MPI.newByteBuffer, MPI.newDoubleBuffer and the like, or call"
            + " order(ByteOrder.nativeOrder()) before filling the buffer or making a view of it,"
            + " and again after slice() or duplicate(). A ByteBuffer of any order can travel as"
            + " MPI.BYTE");
  }

  /** Whether anything has to be done when an operation on the buffer starts or completes. */
  boolean needsTending() {
    return arenaHeld || standIn.isInUse() || packed != null;
  }

  void holdArena() {
    if (arena != null && !arenaHeld) {
      Arenas.hold(arena);
      arenaHeld = true;
    }
  }

  void releaseArena() {
    if (arena != null && arenaHeld) {
      arenaHeld = false;
      Arenas.release(arena);
    }
  }

  void close() {
    releaseArena();
    arena = null;
    buffer = null;
    blocks = null;
    blockLayouts = null;
    packed = null;
    standIn.clear();
  }

  private void openBuffer(Buffer nio, boolean mustBeNative) {
    element = Primitive.of(nio);
    capacity = (long) nio.capacity() * element.bytes();
    if (access != Access.READ && nio.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    onHeap = !nio.isDirect();
    if (!onHeap) {
      DirectBuffers.Entry known = DirectBuffers.find(nio);
      address = known.address();
      arena = known.closeableScope();
    } else if (mustBeNative) {
      MPI.assertDirectBuffer(nio);
    }
    if (element != Primitive.BYTE && !element.hasNativeOrder(nio)) {
      standIn.ofSwapped(wholeSegment(nio), element);
    } else if (onHeap) {
      openHeapBuffer(nio);
    }
  }

  private void openHeapBuffer(Buffer nio) {
    if (nio.hasArray()) {
      standIn.of(nio.array(), (long) nio.arrayOffset() * element.bytes(), element);
    } else if (nio instanceof CharBuffer text && text.isReadOnly()) {
      // One that wraps a String has no segment.
      standIn.of(text.duplicate().clear().toString().toCharArray(), 0, element);
    } else {
      standIn.of(wholeSegment(nio), 0, element);
    }
  }

  private static MemorySegment wholeSegment(Buffer nio) {
    return MemorySegment.ofBuffer(nio.duplicate().clear());
  }

  private void openSegment(MemorySegment segment, boolean mustBeNative) {
    if (access != Access.READ && segment.isReadOnly()) {
      throw new IllegalArgumentException("MPI would write to a read-only segment");
    }
    capacity = segment.byteSize();
    onHeap = !segment.isNative();
    if (!onHeap) {
      address = DirectBuffers.address(segment);
      arena = Arenas.closeableScope(segment);
    } else if (mustBeNative) {
      throw new IllegalArgumentException(
          "this call needs a native segment: allocate it from an Arena");
    } else {
      standIn.of(segment, 0, element);
    }
  }

  private void openArray(Object array) throws MPIException {
    Primitive arrayElement = Primitive.ofArray(array);
    if (arrayElement == null) {
      Errors.refuseDeviceBuffer(array);
      throw Errors.of(
          Constant.ERR_BUFFER,
          "a "
              + array.getClass().getTypeName()
              + " is no buffer: pass a flat array of primitives or records, a Buffer or a"
              + " MemorySegment, or use sendObject and its like");
    }
    element = arrayElement;
    capacity = (long) Array.getLength(array) * element.bytes();
    onHeap = true;
    standIn.of(array, 0, element);
  }

  /** An array of records has a size in bytes only once its datatype is known. */
  private void takeType(Datatype type) throws MPIException {
    layout = type.layout();
    if (onHeap && buffer instanceof Record[] array) {
      RecordLayout records = RecordTypes.layoutFor(array, type);
      capacity = (long) array.length * records.bytes();
      standIn.holdsRecords(records, access != Access.READ);
    }
  }

  private void coverBlocks(Blocks all) throws MPIException {
    blocks = all;
    end = 0;
    for (int i = 0; i < all.number(); i++) {
      end = Math.max(end, requireRoom(offsetOf(all, i), all.count(i), layoutOf(i)));
    }
  }

  private Layout layoutOf(int block) {
    return blockLayouts == null ? layout : blockLayouts[block];
  }

  private long offsetOf(Blocks all, int block) {
    return blockLayouts == null ? all.offset(block, layout) : all.displacements()[block];
  }

  /** Checks that so many items fit at an offset, and returns where they end. */
  private long requireRoom(long offset, long count, Layout item) throws MPIException {
    if (count == 0 || item.size() == 0) {
      return 0;
    }
    long first = offset + item.start(count);
    long last = offset + item.end(count);
    if (first < 0 || last > capacity) {
      refuseRange(count, first, last);
    }
    return last;
  }

  private void refuseRange(long count, long first, long last) throws MPIException {
    if (buffer == null) {
      throw Errors.of(Constant.ERR_BUFFER, "the buffer is null, but the count is " + count);
    }
    String message =
        count
            + " items cover bytes "
            + first
            + " to "
            + last
            + ", but the buffer has "
            + capacity
            + " bytes";
    throw onHeap
        ? new ArrayIndexOutOfBoundsException(message)
        : new IndexOutOfBoundsException(message);
  }

  private void walk(Layout.Runs runs, long limit) {
    if (blocks == null) {
      layout.walk(runs, 0, items, limit);
      return;
    }
    for (int i = 0; i < blocks.number(); i++) {
      layoutOf(i).walk(runs, offsetOf(blocks, i), blocks.count(i), limit);
    }
  }
}
