package mpi;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.ffi.Constant;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The values cached on a communicator, datatype or window. They are kept serialized, so a reader
 * and a duplicate each get a copy of their own.
 */
final class Attributes {
  enum Owner {
    COMMUNICATOR,
    DATATYPE,
    WINDOW
  }

  /** Above the predefined keys of Open MPI and the standard ABI, and far below MPICH's. */
  private static final AtomicInteger NEXT_KEY = new AtomicInteger(1024);

  private static final Map<Integer, Owner> KEYS = new ConcurrentHashMap<>();

  private final Owner owner;
  private final Map<Integer, byte[]> values = new ConcurrentHashMap<>();

  Attributes(Owner owner) {
    this.owner = owner;
  }

  static int createKey(Owner owner) throws MPIException {
    MPI.check();
    int key = NEXT_KEY.getAndIncrement();
    KEYS.put(key, owner);
    return key;
  }

  static void freeKey(Owner owner, int key) throws MPIException {
    requireKey(owner, key);
    KEYS.remove(key);
  }

  /** The pointer or number that the library holds under a predefined key, or null. */
  static @Nullable Long predefined(Routine getter, long object, int key) throws MPIException {
    try (Call call = Call.blocking()) {
      long value = call.values(object, key).output(Long.BYTES);
      return call.result(getter) == 0 ? null : Memory.getLong(value);
    }
  }

  void set(int key, @Nullable Object value) throws MPIException {
    requireUsable(key);
    values.put(key, MPI.attrSet(value));
  }

  @Nullable Object get(int key) throws MPIException {
    if (key == MPI.KEYVAL_INVALID) {
      throw Errors.of(Constant.ERR_KEYVAL, "KEYVAL_INVALID is no key");
    }
    requireUsable(key);
    byte[] value = values.get(key);
    return value == null ? null : MPI.attrGet(value);
  }

  void delete(int key) throws MPIException {
    requireUsable(key);
    values.remove(key);
  }

  void copyFrom(Attributes original) {
    values.putAll(original.values);
  }

  /** A freed key lasts for as long as a value is stored under it. */
  private void requireUsable(int key) throws MPIException {
    if (!values.containsKey(key)) {
      requireKey(owner, key);
    }
  }

  /** The class is the one that Open MPI's bindings give. */
  private static void requireKey(Owner owner, int key) throws MPIException {
    MPI.check();
    if (KEYS.get(key) != owner) {
      throw Errors.of(
          Constant.ERR_OTHER,
          key
              + " is no key for a "
              + owner.name().toLowerCase(Locale.ROOT)
              + ", or was freed: get one from its class's createKeyval");
    }
  }
}
