package mpi;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.NativeFunction;
import mpi.ffi.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * One call of an MPI routine: its arguments, added in C's order, and the native memory behind them.
 * Calls come from a pool, so a steady program makes no garbage, a user function can call MPI in
 * turn, and no memory is tied to a thread.
 */
final class Call implements AutoCloseable {
  /** Stands for {@code MPI_IN_PLACE} where a buffer goes. */
  static final Object IN_PLACE = new Object();

  private static final long IN_PLACE_ADDRESS = Handle.IN_PLACE.value();
  private static final long STATUS_IGNORE = Handle.STATUS_IGNORE.value();

  private final long[] arguments = new long[NativeFunction.MAX_ARGUMENTS];
  private final CallBuffers buffers = new CallBuffers();
  private final Scratch scratch = new Scratch();
  private int argumentCount;
  private boolean packing;
  private @Nullable UserOperation operation;

  /** Null in a blocking call, and once a non-blocking one has started. */
  private @Nullable Retained retained;

  private Call() {}

  /** A call that is done with its buffers when it returns. */
  static Call blocking() {
    Call idle = CallPool.take();
    return idle != null ? idle : new Call();
  }

  /** A call after which MPI goes on using the buffers, or their stand-ins. */
  static Call nonBlocking() {
    Call call = blocking();
    call.retained = new Retained();
    return call;
  }

  /** A non-blocking call whose buffers must be native, since no request tells when it is done. */
  static Call oneSided() {
    Call call = nonBlocking();
    Objects.requireNonNull(call.retained).nativeOnly = true;
    return call;
  }

  Call value(long value) {
    arguments[argumentCount++] = value;
    return this;
  }

  Call values(long... values) {
    for (long value : values) {
      value(value);
    }
    return this;
  }

  Call flag(boolean flag) {
    return value(flag ? 1 : 0);
  }

  Call ints(int[] values) {
    long address = lastingMemory().allocate((long) values.length * Integer.BYTES);
    Memory.putInts(address, values);
    return value(address);
  }

  Call flags(boolean[] flags) {
    int[] values = new int[flags.length];
    for (int i = 0; i < flags.length; i++) {
      values[i] = flags[i] ? 1 : 0;
    }
    return ints(values);
  }

  /** Adds an array of pointers or {@code MPI_Aint}. */
  Call longs(long[] values) {
    long address = output((long) values.length * Long.BYTES);
    for (int i = 0; i < values.length; i++) {
      Memory.putLong(address + (long) i * Long.BYTES, values[i]);
    }
    return this;
  }

  /** Adds an array of handles, and returns its address. */
  long handles(long[] handles) {
    long address = lastingMemory().allocate((long) handles.length * Long.BYTES);
    for (int i = 0; i < handles.length; i++) {
      Memory.putHandle(address, i, handles[i]);
    }
    value(address);
    return address;
  }

  Call text(String text) throws MPIException {
    return value(string(text));
  }

  /** Makes a C string without adding it as an argument. */
  long string(String text) throws MPIException {
    if (text.indexOf('\0') >= 0) {
      throw Errors.of(Constant.ERR_ARG, "MPI cannot take a string with a NUL character in it");
    }
    return scratch.string(text);
  }

  /**
   * Makes an array of C strings that ends with a null pointer, without adding it as an argument.
   */
  long strings(List<String> texts) throws MPIException {
    long address = scratch.allocateZeroed((texts.size() + 1L) * Long.BYTES);
    for (int i = 0; i < texts.size(); i++) {
      Memory.putLong(address + (long) i * Long.BYTES, string(texts.get(i)));
    }
    return address;
  }

  /** Adds zeroed memory for MPI to fill, and returns its address. */
  long output(long bytes) {
    long address = scratch.allocateZeroed(bytes);
    value(address);
    return address;
  }

  long outputInts(int count) {
    return output((long) count * Integer.BYTES);
  }

  /** Adds a pointer to a handle or number that MPI may change, and returns that pointer. */
  long inOut(long initial) {
    long address = output(Long.BYTES);
    Memory.putLong(address, initial);
    return address;
  }

  /**
   * Makes the buffers that follow reach MPI as packed copies of predefined elements, unless they
   * are that already or have too many for a count.
   */
  Call packing(boolean wanted) {
    packing = wanted;
    return this;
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
    return this;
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
    return this;
  }

  /** Checks that MPI can compute with the buffers added so far, as numbers of that datatype. */
  Call requireNumbersOf(Datatype type) throws MPIException {
    buffers.requireNumbersOf(type);
    return this;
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

  long lastArgument() {
    return arguments[argumentCount - 1];
  }

  Call ignoredStatus() {
    return value(STATUS_IGNORE);
  }

  boolean isBlocking() {
    return retained == null;
  }

  /** Calls the routine and returns its error code. */
  int invoke(Routine routine) throws MPIException {
    return routine.invoke(arguments);
  }

  /** Calls a routine that fills its output buffers completely. */
  void run(Routine routine) throws MPIException {
    Errors.check(invoke(routine));
    if (retained == null) {
      buffers.copyBack(Long.MAX_VALUE);
    }
  }

  /** Calls whichever form suits this call. A blocking one gives the null request. */
  Request run(Routine blocking, Routine nonBlocking) throws MPIException {
    if (retained != null) {
      return start(nonBlocking);
    }
    run(blocking);
    return MPI.REQUEST_NULL;
  }

  /** Calls a routine whose last parameter receives a handle or a number. */
  long result(Routine routine) throws MPIException {
    long slot = output(Long.BYTES);
    run(routine);
    return Memory.getLong(slot);
  }

  /** Calls a routine whose last parameter receives a status, which tells how much data arrived. */
  Status status(Routine routine) throws MPIException {
    long status = output(Status.BYTES);
    Errors.check(invoke(routine));
    if (buffers.needCopyBack()) {
      buffers.copyBack(bytesReceived(status));
    }
    return Status.read(status);
  }

  /** Calls a routine whose last parameters receive a flag and, if that is set, a status. */
  @Nullable Status statusIfReady(Routine routine) throws MPIException {
    long ready = outputInts(1);
    Status status = status(routine);
    return Memory.getInt(ready) == 0 ? null : status;
  }

  /** Calls a routine whose last parameter receives a request. */
  Request start(Routine routine) throws MPIException {
    return new Request(result(routine)).retaining(keep());
  }

  /** Takes over what MPI goes on using, once a non-blocking call has succeeded. */
  Retained keep() {
    Retained kept = Objects.requireNonNull(retained);
    retained = null;
    buffers.handOver(kept);
    kept.hold();
    return kept;
  }

  /** Ends the call, and then throws what a user function threw during it. */
  @Override
  public void close() throws MPIException {
    UserOperation borrowed = operation;
    Retained unstarted = retained;
    operation = null;
    retained = null;
    recycle();
    if (unstarted != null) {
      unstarted.release();
    }
    if (borrowed != null) {
      borrowed.giveBack();
    }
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

  /** Memory that lasts for as long as MPI may use it. */
  private Scratch lastingMemory() {
    return retained == null ? scratch : retained.scratch();
  }

  private long bytesReceived(long status) throws MPIException {
    argumentCount = 0;
    long bytes = value(status).value(Status.RAW_BYTE).output(Long.BYTES);
    // This is the quicker of the two, but answers UNDEFINED past 2 GB.
    Errors.check(invoke(Routine.Get_count));
    if (Memory.getInt(bytes) < 0) {
      Errors.check(invoke(Routine.Get_elements_x));
    }
    return Memory.getLong(bytes);
  }

  private void recycle() {
    buffers.close();
    argumentCount = 0;
    packing = false;
    scratch.reset();
    if (!CallPool.offer(this)) {
      scratch.close();
    }
  }
}
