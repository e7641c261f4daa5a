package mpi;

import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import mpi.ffi.Constant;
import mpi.ffi.Memory;
import mpi.ffi.NativeBytes;
import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * An object as the bytes of a message: a header of a mark, a kind and the whole length, and then
 * the content. Where a rank has no object to give, because it could not serialize or compute one,
 * the message holds the reason instead. The call then runs its course on every rank, and throws at
 * its end, so that nobody is left waiting.
 */
final class EncodedObject implements AutoCloseable {
  static final int HEADER_BYTES = 16;

  private static final int MARK = 0x4a4f424a;
  private static final int KIND_OFFSET = 4;
  private static final int LENGTH_OFFSET = 8;
  private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;

  /** The kinds below these are arrays, by their {@link Primitive}'s place in this list. */
  private static final List<Primitive> ELEMENTS = List.of(Primitive.values());

  private static final int STRING = 100;
  private static final int SERIALIZED = 101;
  private static final int FAILURE = 102;
  private static final int COMPACT = 103;

  final NativeBytes bytes = NativeBytes.take();

  /** Known on the rank where the failure happened. */
  private @Nullable Throwable cause;

  /** Becomes a value, or the failure to serialize it. */
  EncodedObject set(@Nullable Object value) {
    try {
      encode(value);
    } catch (MPIException e) {
      fail("cannot send an object: " + e.getMessage(), e);
    } catch (NotSerializableException e) {
      fail(
          "cannot send "
              + describe(value)
              + ": "
              + e.getMessage()
              + " is not Serializable. Make it so, or mark the field that holds it transient",
          e);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      fail("cannot send " + describe(value) + ": " + e, e);
    }
    return this;
  }

  /** Becomes what {@link #toBytes} gave. */
  void setBytes(byte[] encoded) {
    bytes.resize(0);
    bytes.write(encoded, 0, encoded.length);
  }

  byte[] toBytes() throws MPIException {
    if (length() > MAX_ARRAY_BYTES) {
      throw Errors.of(Constant.ERR_COUNT, "a task must take less than 2 GiB");
    }
    byte[] encoded = new byte[(int) length()];
    Primitive.BYTE.copyToHeap(bytes.address(), encoded, 0, encoded.length);
    return encoded;
  }

  /** Becomes a failure of this rank's, told by what follows "rank 3". */
  void fail(String what, @Nullable Throwable cause) {
    this.cause = cause;
    encodeText(FAILURE, "rank " + worldRank() + " " + what);
  }

  /** Becomes the same failure as another. */
  void failLike(EncodedObject failure) {
    cause = failure.cause;
    encodeText(FAILURE, failure.text());
  }

  boolean isFailure() {
    return kind() == FAILURE;
  }

  /** The length that the header gives, which counts no padding. */
  long length() {
    return Memory.getLong(bytes.address() + LENGTH_OFFSET);
  }

  /** Whether the bytes start as an object's do. */
  boolean hasHeader() {
    return bytes.size() >= HEADER_BYTES && Memory.getInt(bytes.address()) == MARK;
  }

  void throwIfFailure() throws MPIException {
    if (isFailure()) {
      throw error(text(), cause);
    }
  }

  /** A new copy of the object. */
  @Nullable Object get() throws MPIException {
    if (!hasHeader() || length() < HEADER_BYTES || length() > bytes.size()) {
      throw Errors.of(
          Constant.ERR_TYPE,
          "the message holds no object: match sendObject with recvObject, and send with recv");
    }
    throwIfFailure();
    try {
      return decode();
    } catch (IOException
        | ClassNotFoundException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      // The stream wraps what the reading of a class's descriptor throws.
      if (e.getCause() instanceof ClassNotFoundException missing) {
        throw unreadable("class " + missing.getMessage() + " is not on its class path", e);
      }
      boolean filtered =
          e instanceof InvalidClassException && String.valueOf(e).contains("REJECTED");
      throw unreadable(filtered ? "the JVM's serialization filter refuses it: " + e : "" + e, e);
    }
  }

  /** As {@link #get}, but becomes the failure that it would throw, and then returns null. */
  @Nullable Object getOrFail() {
    try {
      return isFailure() ? null : get();
    } catch (MPIException e) {
      cause = e.getCause();
      encodeText(FAILURE, String.valueOf(e.getMessage()));
      return null;
    }
  }

  @Override
  public void close() {
    bytes.close();
  }

  private void encode(@Nullable Object value) throws IOException, MPIException {
    Primitive element = value == null ? null : Primitive.ofArray(value);
    if (value instanceof String text) {
      encodeText(STRING, text);
    } else if (value != null && element != null) {
      encodeArray(ELEMENTS.indexOf(element), element, value);
    } else if (!encodeCompactly(value)) {
      Errors.refuseDeviceBuffer(value);
      bytes.resize(HEADER_BYTES);
      ObjectStreams.write(value, bytes);
      seal(SERIALIZED);
    }
  }

  private boolean encodeCompactly(@Nullable Object value) {
    bytes.resize(HEADER_BYTES + CompactObjects.MAX_BYTES);
    ByteBuffer content = content();
    if (!CompactObjects.write(value, content)) {
      return false;
    }
    bytes.resize((long) HEADER_BYTES + content.position());
    seal(COMPACT);
    return true;
  }

  private ByteBuffer content() {
    return Memory.segment(bytes.address() + HEADER_BYTES, bytes.size() - HEADER_BYTES)
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }

  /** Takes the chars as they are, since a string need not be valid Unicode. */
  private void encodeText(int kind, String text) {
    encodeArray(kind, Primitive.CHAR, text.toCharArray());
  }

  private void encodeArray(int kind, Primitive element, Object array) {
    long length = (long) Array.getLength(array) * element.bytes();
    bytes.resize(HEADER_BYTES + length);
    element.copyToNative(array, 0, bytes.address() + HEADER_BYTES, length);
    seal(kind);
  }

  private void seal(int kind) {
    Memory.putInt(bytes.address(), MARK);
    Memory.putInt(bytes.address() + KIND_OFFSET, kind);
    Memory.putLong(bytes.address() + LENGTH_OFFSET, bytes.size());
  }

  private @Nullable Object decode() throws IOException, ClassNotFoundException {
    int kind = kind();
    if (kind == STRING) {
      return text();
    }
    if (kind == COMPACT) {
      return ObjectStreams.filtered(CompactObjects.read(content()));
    }
    if (kind == SERIALIZED) {
      return ObjectStreams.read(bytes.reader(HEADER_BYTES));
    }
    if (kind < 0 || kind >= ELEMENTS.size()) {
      throw new StreamCorruptedException("an object of unknown kind " + kind);
    }
    Primitive element = ELEMENTS.get(kind);
    ObjectInputFilter filter = ObjectStreams.jvmFilter();
    ObjectStreams.requireAllowed(filter, element.type().arrayType(), count(element), length());
    return array(element);
  }

  private String text() {
    return new String((char[]) array(Primitive.CHAR));
  }

  private Object array(Primitive element) {
    int count = count(element);
    Object array = SpareArray.take(element, count);
    element.copyToHeap(bytes.address() + HEADER_BYTES, array, 0, (long) count * element.bytes());
    return array;
  }

  private int count(Primitive element) {
    return Math.toIntExact((length() - HEADER_BYTES) / element.bytes());
  }

  private int kind() {
    return Memory.getInt(bytes.address() + KIND_OFFSET);
  }

  private static MPIException unreadable(String why, Throwable cause) {
    return error("rank " + worldRank() + " cannot read an object: " + why, cause);
  }

  private static MPIException error(String message, @Nullable Throwable cause) {
    MPIException error = new MPIException(MPI.ERR_OTHER, MPI.ERR_OTHER, message);
    error.initCause(cause);
    return error;
  }

  private static String describe(@Nullable Object value) {
    return value == null ? "null" : "a " + value.getClass().getTypeName();
  }

  private static int worldRank() {
    try {
      return MPI.COMM_WORLD.getRank();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }
}
