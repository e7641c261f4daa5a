package mpi;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.Primitive;
import mpi.ffi.RecordLayout;
import org.jspecify.annotations.Nullable;

/**
 * The shape of one item of a message. Sizes and bounds that this class returns count the elements
 * that the type is built from, not bytes; pair types and structures are built from bytes.
 */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Datatype implements Freeable, Cloneable, AutoCloseable {
  /** The number of {@link MPI#DATATYPE_NULL}. */
  protected static final int NULL = 0;

  /** The number of {@link MPI#BYTE}. */
  protected static final int BYTE = 1;

  /** The number of {@link MPI#CHAR}. */
  protected static final int CHAR = 2;

  /** The number of {@link MPI#SHORT}. */
  protected static final int SHORT = 3;

  /** The number of {@link MPI#BOOLEAN}. */
  protected static final int BOOLEAN = 4;

  /** The number of {@link MPI#INT}. */
  protected static final int INT = 5;

  /** The number of {@link MPI#LONG}. */
  protected static final int LONG = 6;

  /** The number of {@link MPI#FLOAT}. */
  protected static final int FLOAT = 7;

  /** The number of {@link MPI#DOUBLE}. */
  protected static final int DOUBLE = 8;

  /** The number of {@link MPI#PACKED}. */
  protected static final int PACKED = 9;

  /** The number of {@link MPI#INT2}. */
  protected static final int INT2 = 10;

  /** The number of {@link MPI#SHORT_INT}. */
  protected static final int SHORT_INT = 11;

  /** The number of {@link MPI#LONG_INT}. */
  protected static final int LONG_INT = 12;

  /** The number of {@link MPI#FLOAT_INT}. */
  protected static final int FLOAT_INT = 13;

  /** The number of {@link MPI#DOUBLE_INT}. */
  protected static final int DOUBLE_INT = 14;

  /** The number of {@link MPI#FLOAT_COMPLEX}. */
  protected static final int FLOAT_COMPLEX = 15;

  /** The number of {@link MPI#DOUBLE_COMPLEX}. */
  protected static final int DOUBLE_COMPLEX = 16;

  private static final long NULL_HANDLE = Handle.DATATYPE_NULL.value();

  /** The library's handle. */
  protected long handle = NULL_HANDLE;

  /** The number of the basic type that this one is built from. */
  protected int baseType;

  /** The bytes in one element of the base type. */
  protected int baseSize = 1;

  private final Attributes attributes = new Attributes(Attributes.Owner.DATATYPE);
  private Primitive element = Primitive.BYTE;
  private Layout layout = Layout.plain(0, 0);
  private boolean wide;

  /** The predefined type that all of the data is, if there is one. */
  private @Nullable Datatype leaf;

  /** A contiguous type of one item's bytes, made when a reduction first needs it. */
  private @Nullable Datatype packedItem;

  /** Made when an accumulate first needs it. */
  private @Nullable Datatype atTrueLb;

  /** The same layout as bytes, for a library that would crash on this type's own elements. */
  private @Nullable ByteTypes inBytes;

  private long handleInBytes;

  /** The record that all of the data is, if there is one. */
  private @Nullable RecordLayout records;

  /** Whether this is the one datatype of a record, which all of the program shares. */
  private boolean shared;

  /** Which predefined type this is. */
  private int number;

  private boolean predefined;
  private boolean densePredefined;
  private boolean committed;

  /** A null datatype. */
  protected Datatype() {}

  static Datatype predefined(int type) {
    Datatype made = new Datatype();
    made.setBasic(type);
    return made;
  }

  static Datatype predefined(int type, Datatype base) {
    Datatype made = new Datatype();
    made.setBasic(type, base);
    return made;
  }

  /** Makes this the predefined type of that number. */
  protected void setBasic(int type) {
    BasicType basic = BasicType.numbered(type);
    handle = basic.handle().value();
    layout = basic.layout();
    element = basic.element();
    number = type;
    baseType = type;
    baseSize = element.bytes();
    wide = layout.size() > 1;
    leaf = this;
    predefined = true;
    densePredefined = layout.isDense();
    committed = type != NULL;
  }

  /** Makes this the predefined type of that number, counted in the elements of another. */
  protected void setBasic(int type, Datatype base) {
    setBasic(type);
    takeElementsOf(base);
  }

  /** Where a heap buffer starts in its array, in bytes if its elements are this type's; else 0. */
  protected int getOffset(Object buffer) {
    return buffer instanceof Buffer heap && !heap.isDirect()
        ? Math.multiplyExact(baseSize, heap.arrayOffset())
        : 0;
  }

  /** So many items, one after another. */
  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    long made = Routine.Type_contiguous.result(Errors.requireCount(count), oldType.live());
    return derived(made, oldType, List.of(new Layout.Part(0, count, oldType.layout)));
  }

  /** Blocks of {@code blockLength} items that start {@code stride} items apart. */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return vector(count, blockLength, Math.multiplyExact(oldType.layout.extent(), stride), oldType);
  }

  /** As {@link #createVector}, with the stride in bytes. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return vector(count, blockLength, stride, oldType);
  }

  /** Blocks of their own lengths, at displacements that count items. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return indexed(blockLengths, displacements, oldType.layout.extent(), oldType);
  }

  /** As {@link #createIndexed}, with the displacements in bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return indexed(blockLengths, displacements, 1, oldType);
  }

  /** Blocks of their own lengths and types, at displacements in bytes. See also {@link Struct}. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    Errors.requireLength("the array of datatypes", types.length, blockLengths.length);
    return struct(blockLengths, offsets(blockLengths, displacements, 1), types);
  }

  static Datatype struct(int[] blockLengths, long[] offsets, Datatype[] types) throws MPIException {
    long[] handles = new long[offsets.length];
    List<Layout.Part> parts = new ArrayList<>();
    for (int i = 0; i < offsets.length; i++) {
      handles[i] = types[i].live();
      parts.add(new Layout.Part(offsets[i], blockLengths[i], types[i].layout));
    }
    try (Call call = Call.blocking()) {
      call.value(offsets.length).ints(blockLengths).longs(offsets).handles(handles);
      Datatype made = derived(call.result(Routine.Type_create_struct), MPI.BYTE, parts);
      made.wide = Arrays.stream(types, 0, offsets.length).anyMatch(type -> type.wide);
      made.leaf = offsets.length == 0 ? MPI.BYTE : types[0].leaf;
      for (int i = 1; i < offsets.length; i++) {
        made.leaf = Objects.equals(made.leaf, types[i].leaf) ? made.leaf : null;
      }
      return made;
    }
  }

  /**
   * The committed datatype of a record whose components are primitives or such records. With it, an
   * array of the record is a buffer. In memory and files the components lie in order, unpadded. The
   * datatype lasts as long as MPI, and freeing it does nothing.
   */
  public static Datatype ofRecord(Class<? extends Record> type) {
    return Unchecked.get(() -> RecordTypes.of(type));
  }

  /** The same data with another lower bound and extent, both in bytes. */
  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    return oldType.resized(lb, extent);
  }

  Datatype resized(long lb, long extent) throws MPIException {
    long made = Routine.Type_create_resized.result(live(), lb, extent);
    return derived(made, this, List.of(new Layout.Part(0, 1, layout)));
  }

  /** Readies a derived type for use in messages. */
  public void commit() throws MPIException {
    handle = Routine.Type_commit.update(live());
    committed = true;
  }

  /** A copy with the same attributes, committed if this type is. */
  public Datatype dup() throws MPIException {
    Datatype copy = derived(Routine.Type_dup.result(live()), this, layout.parts());
    copy.committed = committed;
    copy.attributes.copyFrom(attributes);
    return copy;
  }

  /** As {@link #dup}, with an unchecked exception. */
  @Override
  public Datatype clone() {
    try {
      return dup();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** Frees a derived type. Operations under way still finish, and a second call does nothing. */
  @Override
  public void free() throws MPIException {
    if (isNull() || shared) {
      return;
    }
    if (predefined) {
      throw Errors.predefined(Constant.ERR_TYPE, "datatype");
    }
    if (packedItem != null) {
      packedItem.free();
    }
    if (atTrueLb != null) {
      atTrueLb.free();
    }
    if (inBytes != null) {
      inBytes.close();
    }
    handle = Routine.Type_free.update(handle);
    committed = false;
  }

  /** Frees the type, unless it is predefined. */
  @Override
  public void close() throws MPIException {
    if (!predefined) {
      free();
    }
  }

  /** Whether this is freed, or is {@link MPI#DATATYPE_NULL}. */
  public boolean isNull() {
    return handle == NULL_HANDLE;
  }

  /** The lower bound, in elements. */
  public int getLb() throws MPIException {
    return inElements(layout.lb());
  }

  /** The distance from one item to the next, in elements. */
  public int getExtent() throws MPIException {
    return inElements(layout.extent());
  }

  /** Where the data starts, in elements, whatever bounds were set. */
  public int getTrueLb() throws MPIException {
    return inElements(layout.trueLb());
  }

  /** The span of the data, in elements, whatever bounds were set. */
  public int getTrueExtent() throws MPIException {
    return inElements(layout.trueUb() - layout.trueLb());
  }

  /** The data in one item, in elements, without the gaps. */
  public int getSize() throws MPIException {
    return inElements(layout.size());
  }

  /** Names the type, for tools and messages. */
  public void setName(String name) throws MPIException {
    Names.set(Routine.Type_set_name, live(), name);
  }

  /** The type's name. */
  public String getName() throws MPIException {
    return Names.get(Routine.Type_get_name, live());
  }

  /** A new key for datatypes' attributes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey(Attributes.Owner.DATATYPE);
  }

  /** Gives up a key. */
  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(Attributes.Owner.DATATYPE, keyval);
  }

  /** Stores a copy of a serializable value under a key. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    live();
    attributes.set(keyval, value);
  }

  /** A copy of the value under a key, or null. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    live();
    return attributes.get(keyval);
  }

  /** Removes the value under a key. */
  public void deleteAttr(int keyval) throws MPIException {
    live();
    attributes.delete(keyval);
  }

  /** Such as {@code MPI.INT} or {@code Datatype[24 bytes of MPI.DOUBLE, extent 40]}. */
  @Override
  public String toString() {
    if (predefined) {
      return Descriptions.basicType(number);
    }
    String content =
        records != null ? records.type().getSimpleName() : leaf != null ? "" + leaf : "mixed types";
    return Descriptions.describe(
        this,
        isNull(),
        () -> layout.size() + " bytes of " + content + ", extent " + layout.extent());
  }

  long live() throws MPIException {
    if (isNull()) {
      throw Errors.nullHandle(Constant.ERR_TYPE, "datatype");
    }
    return handle;
  }

  long committed() throws MPIException {
    if (!committed) {
      live();
      throw Errors.of(Constant.ERR_TYPE, "the datatype is not committed: call commit() first");
    }
    return !predefined && isFaultyPair(leaf) ? handleInBytes() : handle;
  }

  /** The handle for data that MPI will so access. */
  long committed(Access access) throws MPIException {
    long own = committed();
    boolean atRisk =
        Workarounds.CELL_CUTS_ELEMENT && access != Access.READ && !isUniform() && !layout.isDense();
    return atRisk && layout.size() > 0 ? handleInBytes() : own;
  }

  private static boolean isFaultyPair(@Nullable Datatype type) {
    return Workarounds.DERIVED_FLOAT_INT_CRASH && MPI.FLOAT_INT.equals(type);
  }

  private synchronized long handleInBytes() throws MPIException {
    if (inBytes == null) {
      inBytes = new ByteTypes();
      handleInBytes = inBytes.handleOf(layout);
      if (predefined) {
        inBytes.closeAtEnd();
      }
    }
    return handleInBytes;
  }

  Layout layout() {
    return layout;
  }

  @Nullable RecordLayout records() {
    return records;
  }

  void standFor(RecordLayout record) {
    records = record;
    shared = true;
  }

  void freeShared() throws MPIException {
    shared = false;
    free();
  }

  Primitive element() {
    return element;
  }

  /** Whether any of its numbers has more than one byte, so that byte order matters. */
  boolean hasWideElements() {
    return wide;
  }

  /** Whether this is a predefined type without padding, which every library handles well. */
  boolean isPlain() {
    return densePredefined && !isFaultyPair(this);
  }

  /** Whether all of the data is of one plain type. */
  boolean isUniform() {
    return leaf != null && leaf.isPlain();
  }

  /** The predefined type that all of the data is, or else this type. */
  Datatype leaf() {
    return leaf == null ? this : leaf;
  }

  /** What a packed copy of the data consists of. Padded or mixed data becomes bytes. */
  Datatype packedElement() {
    return isUniform() ? leaf() : MPI.BYTE;
  }

  /** How many of {@link #packedElement} so many items are. */
  long packedCount(long count) {
    return layout.size() == 0 ? 0 : count * layout.size() / packedElement().layout.size();
  }

  boolean isPaddedPair() {
    return predefined && !layout.isDense();
  }

  /** The same data and extent, with the lower bound where the data starts. */
  synchronized Datatype atTrueLb() throws MPIException {
    committed();
    if (layout.lb() == layout.trueLb() || layout.size() == 0) {
      return this;
    }
    if (atTrueLb == null) {
      atTrueLb = resized(layout.trueLb(), layout.extent());
      atTrueLb.commit();
    }
    return atTrueLb;
  }

  /** One packed item as one item, since a reduction must not be cut within one. */
  synchronized Datatype packedItem() throws MPIException {
    if (packedItem == null) {
      packedItem = createContiguous(Math.toIntExact(packedCount(1)), packedElement());
      packedItem.commit();
    }
    return packedItem;
  }

  static Datatype vector(int blocks, int blockLength, long stride, Datatype oldType)
      throws MPIException {
    long made =
        Routine.Type_create_hvector.result(
            Errors.requireCount(blocks), Errors.requireCount(blockLength), stride, oldType.live());
    return derived(
        made, oldType, List.of(new Layout.Part(0, blocks, stride, blockLength, oldType.layout)));
  }

  private static Datatype indexed(
      int[] blockLengths, int[] displacements, long unit, Datatype oldType) throws MPIException {
    return indexed(blockLengths, offsets(blockLengths, displacements, unit), oldType);
  }

  static Datatype indexed(int[] blockLengths, long[] offsets, Datatype oldType)
      throws MPIException {
    List<Layout.Part> parts = new ArrayList<>();
    for (int i = 0; i < offsets.length; i++) {
      parts.add(new Layout.Part(offsets[i], blockLengths[i], oldType.layout));
    }
    try (Call call = Call.blocking()) {
      call.value(offsets.length).ints(blockLengths).longs(offsets).value(oldType.live());
      return derived(call.result(Routine.Type_create_hindexed), oldType, parts);
    }
  }

  private static long[] offsets(int[] blockLengths, int[] displacements, long unit)
      throws MPIException {
    Blocks blocks = new Blocks(blockLengths, displacements, blockLengths.length);
    long[] offsets = new long[blocks.number()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = Math.multiplyExact(unit, displacements[i]);
    }
    return offsets;
  }

  private static Datatype derived(long handle, Datatype base, List<Layout.Part> parts)
      throws MPIException {
    Datatype made = new Datatype();
    made.handle = handle;
    made.takeElementsOf(base);
    made.wide = base.wide;
    made.leaf = base.leaf;
    long[] bounds = bounds(Routine.Type_get_extent, handle);
    long[] data = bounds(Routine.Type_get_true_extent, handle);
    made.layout =
        new Layout(
            Routine.Type_size_x.result(handle),
            bounds[0],
            bounds[1],
            data[0],
            data[0] + data[1],
            parts);
    return made;
  }

  private static long[] bounds(Routine routine, long handle) throws MPIException {
    try (Call call = Call.blocking()) {
      long lowerBound = call.value(handle).output(Long.BYTES);
      long extent = call.result(routine);
      return new long[] {Memory.getLong(lowerBound), extent};
    }
  }

  private void takeElementsOf(Datatype base) {
    baseType = base.baseType;
    baseSize = base.baseSize;
    element = base.element;
    records = base.records;
  }

  int inElements(long bytes) throws MPIException {
    MPI.check();
    live();
    long elements = bytes / baseSize;
    if (elements != (int) elements) {
      throw Errors.of(Constant.ERR_COUNT, "the answer, " + elements + ", does not fit an int");
    }
    return (int) elements;
  }
}
