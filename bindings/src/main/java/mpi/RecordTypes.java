package mpi;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpi.ffi.Constant;
import mpi.ffi.Memory;
import mpi.ffi.Primitive;
import mpi.ffi.RecordLayout;

/** The datatypes of records, and the copying of arrays of records to and from messages. */
final class RecordTypes {
  private static final Map<Class<?>, Datatype> MADE = new HashMap<>();

  static {
    Lifecycle.beforeEnd(RecordTypes::freeAll);
  }

  private RecordTypes() {}

  static synchronized Datatype of(Class<?> type) throws MPIException {
    Datatype known = MADE.get(type);
    if (known == null) {
      known = create(new RecordLayout(type));
      MADE.put(type, known);
    }
    return known;
  }

  /** The layout of an array's records, which the datatype must be made of. */
  static RecordLayout layoutFor(Object[] array, Datatype type) throws MPIException {
    RecordLayout layout = type.records();
    Class<?> element = array.getClass().getComponentType();
    if (layout == null || !layout.type().equals(element)) {
      throw Errors.of(
          Constant.ERR_TYPE,
          "an array of "
              + element.getSimpleName()
              + " needs Datatype.ofRecord("
              + element.getSimpleName()
              + ".class), or a datatype made of that");
    }
    return layout;
  }

  /** Copies the records in a range of bytes. Where MPI will write, a null counts as zeros. */
  static void fill(
      Object[] array, RecordLayout layout, long copy, long offset, long bytes, boolean written) {
    for (long at = requireWhole(layout, offset); at < offset + bytes; at += layout.bytes()) {
      Object record = array[(int) (at / layout.bytes())];
      if (record != null) {
        layout.write(copy + at, record);
      } else if (written) {
        Memory.segment(copy + at, layout.bytes()).fill((byte) 0);
      } else {
        throw new NullPointerException("element " + at / layout.bytes() + " of the array is null");
      }
    }
  }

  /** Makes the records that lie whole in a range of bytes. */
  static void deliver(Object[] array, RecordLayout layout, long copy, long offset, long bytes) {
    long last = offset + bytes - layout.bytes();
    for (long at = requireWhole(layout, offset); at <= last; at += layout.bytes()) {
      array[(int) (at / layout.bytes())] = layout.read(copy + at);
    }
  }

  /** MPICH reports datatypes that outlive it as leaks. */
  private static synchronized void freeAll() {
    try {
      for (Datatype made : MADE.values()) {
        made.freeShared();
      }
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  private static long requireWhole(RecordLayout layout, long offset) {
    if (offset % layout.bytes() != 0) {
      throw new IllegalArgumentException(
          "byte " + offset + " is within a record: each takes " + layout.bytes() + " bytes");
    }
    return offset;
  }

  private static Datatype create(RecordLayout layout) throws MPIException {
    List<Primitive> fields = layout.fields();
    int[] lengths = new int[fields.size()];
    long[] offsets = new long[fields.size()];
    Datatype[] types = new Datatype[fields.size()];
    Arrays.fill(lengths, 1);
    for (int i = 0; i < types.length; i++) {
      offsets[i] = i == 0 ? 0 : offsets[i - 1] + fields.get(i - 1).bytes();
      types[i] = datatypeOf(fields.get(i));
    }
    try (Datatype padded = Datatype.struct(lengths, offsets, types)) {
      Datatype made = padded.resized(0, layout.bytes());
      made.commit();
      made.standFor(layout);
      return made;
    }
  }

  private static Datatype datatypeOf(Primitive field) {
    return switch (field) {
      case BYTE -> MPI.BYTE;
      case BOOLEAN -> MPI.BOOLEAN;
      case CHAR -> MPI.CHAR;
      case SHORT -> MPI.SHORT;
      case INT -> MPI.INT;
      case LONG -> MPI.LONG;
      case FLOAT -> MPI.FLOAT;
      case DOUBLE -> MPI.DOUBLE;
    };
  }
}
