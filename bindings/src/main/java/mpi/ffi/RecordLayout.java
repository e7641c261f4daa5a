package mpi.ffi;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * A record of primitives in native memory: its components in order and with no padding, those of
 * nested records in their place.
 */
public final class RecordLayout {
  private final Class<?> type;
  private final List<Primitive> fields = new ArrayList<>();
  private final List<Class<?>> enclosing = new ArrayList<>();
  private final MethodHandle reader;
  private final MethodHandle writer;
  private int bytes;

  /** A pair of handles, of types (long address)T and (long address, T)void. */
  private record Access(MethodHandle reader, MethodHandle writer) {}

  /** Throws {@link IllegalArgumentException} for a class that has no such form. */
  public RecordLayout(Class<?> type) {
    this.type = type;
    Access access = add(type, type.getSimpleName());
    if (bytes == 0) {
      throw new IllegalArgumentException(type.getName() + " has no components to send");
    }
    reader = access.reader.asType(methodType(Object.class, long.class));
    writer = access.writer.asType(methodType(void.class, long.class, Object.class));
  }

  public Class<?> type() {
    return type;
  }

  public List<Primitive> fields() {
    return List.copyOf(fields);
  }

  public int bytes() {
    return bytes;
  }

  /** Makes a record with its canonical constructor. */
  public Object read(long address) {
    try {
      return (Object) reader.invokeExact(address);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  public void write(long address, Object value) {
    try {
      writer.invokeExact(address, value);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  private Access add(Class<?> component, String path) {
    Primitive primitive = Primitive.ofType(component);
    if (primitive != null) {
      return addPrimitive(primitive);
    }
    if (!component.isRecord() || enclosing.contains(component)) {
      throw new IllegalArgumentException(
          path
              + " is a "
              + component.getTypeName()
              + ", but a datatype takes only primitives and records of them: use sendObject and"
              + " its like");
    }
    enclosing.add(component);
    try {
      return addRecord(component, path);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "cannot reach "
              + component.getName()
              + ": add \"opens "
              + component.getPackageName()
              + ";\" to its module-info.java",
          e);
    } finally {
      enclosing.removeLast();
    }
  }

  private Access addRecord(Class<?> record, String path) throws ReflectiveOperationException {
    RecordLayout.class.getModule().addReads(record.getModule());
    Lookup lookup = MethodHandles.privateLookupIn(record, MethodHandles.lookup());
    RecordComponent[] components = record.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    MethodHandle[] readers = new MethodHandle[components.length];
    MethodHandle writeAll = MethodHandles.empty(methodType(void.class, long.class, record));
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      Access part = add(types[i], path + "." + components[i].getName());
      readers[i] = part.reader;
      MethodHandle getter = lookup.unreflect(components[i].getAccessor());
      writeAll =
          MethodHandles.foldArguments(
              writeAll, MethodHandles.filterArguments(part.writer, 1, getter));
    }
    MethodHandle constructor = lookup.findConstructor(record, methodType(void.class, types));
    MethodHandle readAll =
        MethodHandles.permuteArguments(
            MethodHandles.filterArguments(constructor, 0, readers),
            methodType(record, long.class),
            new int[components.length]);
    return new Access(readAll, writeAll);
  }

  private Access addPrimitive(Primitive primitive) {
    Access access =
        new Access(atOffset(primitive, AccessMode.GET), atOffset(primitive, AccessMode.SET));
    fields.add(primitive);
    bytes += primitive.bytes();
    return access;
  }

  /** A getter or setter of the next field, which takes the record's address. */
  private MethodHandle atOffset(Primitive primitive, AccessMode mode) {
    MethodHandle access = primitive.layout().varHandle().toMethodHandle(mode);
    return MethodHandles.insertArguments(access, 0, Memory.all().asSlice(bytes));
  }

  /** Accessors and canonical constructors declare no checked exception. */
  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException known ? known : new IllegalStateException(thrown);
  }
}
