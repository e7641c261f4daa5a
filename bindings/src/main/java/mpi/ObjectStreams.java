package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization that sends each class as its name and a fingerprint. Writing and parsing the
 * usual list of fields is most of what a small object costs, and ranks have the same classes.
 */
final class ObjectStreams {
  private static final ClassValue<Description> DESCRIPTIONS =
      new ClassValue<>() {
        @Override
        protected Description computeValue(Class<?> type) {
          return new Description(ObjectStreamClass.lookupAny(type));
        }
      };

  /** By class name. An entry serves only threads with the context class loader that found it. */
  private static final Map<String, Found> FOUND = new ConcurrentHashMap<>();

  private record Found(@Nullable ClassLoader loader, Description description) {}

  private ObjectStreams() {}

  static void write(@Nullable Object value, OutputStream bytes) throws IOException {
    ObjectOutputStream out = new Output(bytes);
    out.writeObject(value);
    out.flush();
  }

  static @Nullable Object read(InputStream bytes) throws IOException, ClassNotFoundException {
    return new Input(bytes).readObject();
  }

  /** Shows the JVM's filter, if there is one, the stream that a value would have come in. */
  static @Nullable Object filtered(@Nullable Object value)
      throws IOException, ClassNotFoundException {
    if (jvmFilter() == null) {
      return value;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(value, bytes);
    return read(new ByteArrayInputStream(bytes.toByteArray()));
  }

  /** The filter that a new {@link ObjectInputStream} would get, or null. */
  static @Nullable ObjectInputFilter jvmFilter() {
    return ObjectInputFilter.Config.getSerialFilterFactory()
        .apply(null, ObjectInputFilter.Config.getSerialFilter());
  }

  /** Asks a filter about a class, or about an array of that class and length. */
  static void requireAllowed(
      @Nullable ObjectInputFilter filter, Class<?> type, long length, long streamBytes)
      throws InvalidClassException {
    if (filter == null) {
      return;
    }
    ObjectInputFilter.Status status = filter.checkInput(new Query(type, length, 1, 1, streamBytes));
    if (status == null || status == ObjectInputFilter.Status.REJECTED) {
      throw new InvalidClassException(type.getName(), "filter status: REJECTED");
    }
  }

  private record Query(
      Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
      implements ObjectInputFilter.FilterInfo {}

  private static final class Description {
    final ObjectStreamClass descriptor;
    final byte[] name;
    final long fingerprint;

    Description(ObjectStreamClass descriptor) {
      this.descriptor = descriptor;
      name = descriptor.getName().getBytes(StandardCharsets.UTF_8);
      // A record's serial version is 0, and a declared one outlasts changes of the fields.
      long hash = descriptor.getSerialVersionUID();
      for (ObjectStreamField field : descriptor.getFields()) {
        hash = hash * 1_000_003 + field.getName().hashCode();
        hash = hash * 1_000_003 + field.getType().getName().hashCode();
      }
      Class<?> parent = descriptor.forClass().getSuperclass();
      fingerprint = hash * 1_000_003 + (parent == null ? 0 : parent.getName().hashCode());
    }
  }

  private static final class Output extends ObjectOutputStream {
    Output(OutputStream bytes) throws IOException {
      super(bytes);
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
      Description description = DESCRIPTIONS.get(descriptor.forClass());
      writeShort(description.name.length);
      write(description.name);
      writeLong(description.fingerprint);
    }
  }

  private static final class Input extends ObjectInputStream {
    Input(InputStream bytes) throws IOException {
      super(bytes);
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
      byte[] encoded = new byte[readUnsignedShort()];
      readFully(encoded);
      String name = new String(encoded, StandardCharsets.UTF_8);
      Description description = describe(name);
      if (readLong() != description.fingerprint) {
        throw new InvalidClassException(name, "the sender has another version of the class");
      }
      return description.descriptor;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return descriptor.forClass();
    }

    private Description describe(String name) throws IOException, ClassNotFoundException {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      Found found = FOUND.get(name);
      if (found == null || !Objects.equals(found.loader, loader)) {
        Class<?> type = load(name, loader);
        // Describing a class initializes it, which must not happen to one that the filter rejects.
        requireAllowed(getObjectInputFilter(), type, -1, 0);
        found = new Found(loader, DESCRIPTIONS.get(type));
        FOUND.put(name, found);
      }
      return found.description;
    }

    private static Class<?> load(String name, @Nullable ClassLoader loader)
        throws ClassNotFoundException {
      Class<?> primitive = Class.forPrimitiveName(name);
      return primitive != null
          ? primitive
          : Class.forName(
              name, false, loader == null ? ClassLoader.getSystemClassLoader() : loader);
    }
  }
}
