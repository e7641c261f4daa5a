package mpi;

import static java.nio.charset.StandardCharsets.UTF_8;

import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Hints for MPI, as pairs of strings. Wherever a call takes one, null means {@link MPI#INFO_NULL}.
 */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Info implements Freeable, Cloneable, AutoCloseable {
  /** The handle of {@link MPI#INFO_NULL}. */
  protected static final long NULL = Handle.INFO_NULL.value();

  private static final long ENV = Handle.INFO_ENV.value();

  /** The library's handle. */
  protected long handle;

  private boolean freed;
  private boolean predefined;

  /** An empty set of hints. */
  public Info() throws MPIException {
    this(Routine.Info_create.result());
  }

  /** Wraps a handle. */
  protected Info(long handle) {
    this.handle = handle;
  }

  /** An object for the hints that describe how the process was started. */
  protected static Info newEnv() {
    Info environment = new Info(ENV);
    environment.predefined = true;
    return environment;
  }

  /** The handle to pass where hints are optional. */
  static long optional(@Nullable Info info) throws MPIException {
    if (info == null) {
      return NULL;
    }
    return info.freed ? info.live() : info.handle;
  }

  /** Adds a pair, or replaces the key's value. */
  public void set(String key, String value) throws MPIException {
    requireFit(value, MPI.MAX_INFO_VAL, Constant.ERR_INFO_VALUE);
    try (Call call = Call.blocking()) {
      withKey(call, key).text(value).run(Routine.Info_set);
    }
  }

  /** The key's value, or null. */
  public @Nullable String get(String key) throws MPIException {
    try (Call call = Call.blocking()) {
      long value = withKey(call, key).value(MPI.MAX_INFO_VAL).output(MPI.MAX_INFO_VAL + 1L);
      return call.result(Routine.Info_get) == 0 ? null : Memory.getString(value);
    }
  }

  /** Removes a pair, which must be there. */
  public void delete(String key) throws MPIException {
    if (get(key) == null) {
      throw Errors.of(Constant.ERR_INFO_NOKEY, "there is no key \"" + key + "\"");
    }
    try (Call call = Call.blocking()) {
      withKey(call, key).run(Routine.Info_delete);
    }
  }

  /** The number of pairs. */
  public int size() throws MPIException {
    return Routine.Info_get_nkeys.intResult(live());
  }

  /** The key of a pair, counting from 0. */
  public String getKey(int i) throws MPIException {
    if (i < 0 || i >= size()) {
      throw Errors.of(Constant.ERR_ARG, "there is no key number " + i + " among " + size());
    }
    return Routine.Info_get_nthkey.textResult(Constant.MAX_INFO_KEY, live(), i);
  }

  /** A copy. */
  public Info dup() throws MPIException {
    return new Info(Routine.Info_dup.result(live()));
  }

  /** As {@link #dup}, with an unchecked exception. */
  @Override
  public Info clone() {
    try {
      return dup();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** Frees the hints. What was made with them keeps its own copy. */
  @Override
  public void free() throws MPIException {
    if (predefined) {
      throw Errors.predefined(Constant.ERR_INFO, "Info");
    }
    handle = Routine.Info_free.update(live());
    freed = true;
  }

  /** Frees the hints, unless they are predefined or already freed. */
  @Override
  public void close() throws MPIException {
    if (!isNull() && !predefined) {
      free();
    }
  }

  /** Whether this is freed, or is {@link MPI#INFO_NULL}. */
  public boolean isNull() {
    return handle == NULL;
  }

  /** Such as {@code Info[0x44000001]}. Reading the hints would be a call of MPI. */
  @Override
  public String toString() {
    return Descriptions.describe(this, isNull(), () -> "0x" + Long.toHexString(handle));
  }

  synchronized long live() throws MPIException {
    if (handle == ENV) {
      handle = EnvironmentInfo.complete(ENV).handle;
    }
    if (isNull()) {
      throw Errors.nullHandle(Constant.ERR_INFO, "Info");
    }
    return handle;
  }

  private Call withKey(Call call, String key) throws MPIException {
    requireFit(key, MPI.MAX_INFO_KEY, Constant.ERR_INFO_KEY);
    return call.value(live()).text(key);
  }

  private static void requireFit(String text, int limit, Constant errorClass) throws MPIException {
    int bytes = text.getBytes(UTF_8).length;
    if (bytes == 0 || bytes >= limit) {
      throw Errors.of(errorClass, "\"" + text + "\" must have 1 to " + (limit - 1) + " bytes");
    }
  }
}
