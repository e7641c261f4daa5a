package mpi;

import java.util.List;
import mpi.ffi.Handle;
import mpi.ffi.Primitive;

/** What a predefined datatype is in C and in Java, on 64-bit Linux. */
record BasicType(Handle handle, Primitive element, Layout layout) {
  static BasicType numbered(int type) {
    return switch (type) {
      case Datatype.BYTE -> of(Handle.UINT8_T, Primitive.BYTE, 1);
      case Datatype.BOOLEAN -> of(Handle.UINT8_T, Primitive.BOOLEAN, 1);
      case Datatype.CHAR -> of(Handle.UINT16_T, Primitive.CHAR, 1);
      case Datatype.SHORT -> of(Handle.INT16_T, Primitive.SHORT, 1);
      case Datatype.INT -> of(Handle.INT32_T, Primitive.INT, 1);
      case Datatype.LONG -> of(Handle.INT64_T, Primitive.LONG, 1);
      case Datatype.FLOAT -> of(Handle.FLOAT, Primitive.FLOAT, 1);
      case Datatype.DOUBLE -> of(Handle.DOUBLE, Primitive.DOUBLE, 1);
      case Datatype.PACKED -> of(Handle.PACKED, Primitive.BYTE, 1);
      case Datatype.FLOAT_COMPLEX -> of(Handle.C_FLOAT_COMPLEX, Primitive.FLOAT, 2);
      case Datatype.DOUBLE_COMPLEX -> of(Handle.C_DOUBLE_COMPLEX, Primitive.DOUBLE, 2);
      case Datatype.INT2 -> pair(Handle.INT2, Integer.BYTES);
      case Datatype.SHORT_INT -> pair(Handle.SHORT_INT, Short.BYTES);
      case Datatype.LONG_INT -> pair(Handle.LONG_INT, Long.BYTES);
      case Datatype.FLOAT_INT -> pair(Handle.FLOAT_INT, Float.BYTES);
      case Datatype.DOUBLE_INT -> pair(Handle.DOUBLE_INT, Double.BYTES);
      default -> of(Handle.DATATYPE_NULL, Primitive.BYTE, 0);
    };
  }

  private static BasicType of(Handle handle, Primitive element, int elements) {
    int bytes = elements * element.bytes();
    Layout number = Layout.plain(element.bytes(), element.bytes());
    List<Layout.Part> parts =
        elements > 1 ? List.of(new Layout.Part(0, elements, number)) : List.of();
    return new BasicType(handle, element, new Layout(bytes, 0, bytes, 0, bytes, parts));
  }

  /** A C structure of a value and an int, each at its natural alignment. */
  private static BasicType pair(Handle handle, int valueBytes) {
    int indexOffset = Math.max(valueBytes, Integer.BYTES);
    List<Layout.Part> parts =
        List.of(
            new Layout.Part(0, 1, Layout.plain(valueBytes, valueBytes)),
            new Layout.Part(indexOffset, 1, Layout.plain(Integer.BYTES, Integer.BYTES)));
    return new BasicType(
        handle,
        Primitive.BYTE,
        new Layout(
            valueBytes + Integer.BYTES,
            0,
            2L * indexOffset,
            0,
            indexOffset + Integer.BYTES,
            parts));
  }
}
