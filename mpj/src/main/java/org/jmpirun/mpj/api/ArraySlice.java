package org.jmpirun.mpj.api;

import java.lang.reflect.Array;
import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * The items of an array that a call names, known to lie within it. Their elements in order, with no
 * gaps, are called compact.
 */
record ArraySlice(Object array, int offset, int count, Datatype type) {
  /** Checks the arguments. A {@code mpjbuf.Buffer} stands for its bytes, and grows to fit. */
  static ArraySlice of(@Nullable Object buffer, long offset, int count, Datatype type) {
    TypeMap map = type.map;
    if (count < 0) {
      throw new MPIException("the count " + count + " is negative");
    }
    if (count == 0 || map.size == 0) {
      return new ArraySlice(map.base.newArray(0), 0, 0, type);
    }
    long span = (count - 1L) * map.extent();
    long first = offset + map.first + Math.min(0, span);
    long end = offset + map.end + Math.max(0, span);
    Object array = buffer;
    if (buffer instanceof mpjbuf.Buffer packed && map.base == BaseType.PACKED) {
      packed.setSize(Math.max(packed.getSize(), Math.toIntExact(end)));
      array = packed.bytes();
    }
    if (array == null || !map.base.describes(array)) {
      throw new MPIException(mismatch(array, map.base));
    }
    if (first < 0 || end > Array.getLength(array)) {
      throw new MPIException(
          count
              + " items at offset "
              + offset
              + " cover elements "
              + first
              + " to "
              + (end - 1)
              + ", but the array has "
              + Array.getLength(array));
    }
    return new ArraySlice(array, (int) offset, count, type);
  }

  private static String mismatch(@Nullable Object array, BaseType base) {
    if (array == null) {
      return "the buffer is null, but the count is not 0";
    }
    return "MPI."
        + base
        + " needs a buffer of type "
        + base.newArray(0).getClass().getSimpleName()
        + ", not "
        + array.getClass().getSimpleName()
        + (array instanceof Object[]
            ? ". Send objects, and the rows of a matrix, as MPI.OBJECT"
            : "");
  }

  BaseType base() {
    return type.map.base;
  }

  int elements() {
    return Math.multiplyExact(count, type.map.size);
  }

  /**
   * The elements from index 0 of an array, which may be longer: the caller's own if that will do.
   */
  Object input() {
    return isCompact() ? array : copy();
  }

  /** An array for the engine to fill, and for {@link #store}. */
  Object output() {
    return isCompact() ? array : base().newArray(elements());
  }

  /** A new compact array. */
  Object copy() {
    Object compact = base().newArray(elements());
    copyTo(compact, 0);
    return compact;
  }

  void copyTo(Object compact, int at) {
    type.map.walk(
        offset,
        elements(),
        (start, done, length) -> System.arraycopy(array, start, compact, at + done, length));
  }

  /** Takes all of its elements from a compact array. */
  @SuppressWarnings("ReferenceEquality")
  void store(Object compact) {
    if (compact != array) {
      store(compact, 0, elements());
    }
  }

  /** Takes its first so many elements from a compact array. */
  void store(Object compact, int at, int elements) {
    requireRoom(elements);
    try {
      type.map.walk(
          offset,
          elements,
          (start, done, length) -> System.arraycopy(compact, at + done, array, start, length));
    } catch (ArrayStoreException e) {
      throw MPIException.because(
          "an object arrived that a " + array.getClass().getSimpleName() + " cannot hold", e);
    }
  }

  /** Takes objects that arrived, which may be fewer than it has room for. */
  void storeObjects(Object[] objects) {
    store(objects, 0, objects.length);
  }

  /** Copies the primitives to native memory. */
  void write(long address) {
    Primitive element = base().element;
    long width = element.bytes();
    type.map.walk(
        offset,
        elements(),
        (start, done, length) ->
            element.copyToNative(array, start * width, address + done * width, length * width));
  }

  /** Takes its first so many primitives from native memory. */
  void read(long address, int elements) {
    requireRoom(elements);
    Primitive element = base().element;
    long width = element.bytes();
    type.map.walk(
        offset,
        elements,
        (start, done, length) ->
            element.copyToHeap(address + done * width, array, start * width, length * width));
  }

  /** The same items in a new array of the same class. */
  ArraySlice blankCopy() {
    TypeMap map = type.map;
    int span = (count - 1) * map.extent();
    int origin = Math.max(0, -map.first - Math.min(0, span));
    int length = origin + Math.max(map.end, map.ub) + Math.max(0, span);
    return new ArraySlice(
        Array.newInstance(array.getClass().getComponentType(), length), origin, count, type);
  }

  private boolean isCompact() {
    return offset == 0 && type.map.isDense();
  }

  private void requireRoom(int elements) {
    if (elements > elements()) {
      throw new MPIException(
          "a message of " + elements + " elements is too long for a receive of " + elements());
    }
  }
}
