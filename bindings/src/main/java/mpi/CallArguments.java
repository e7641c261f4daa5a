package mpi;

import java.util.List;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.NativeFunction;
import mpi.ffi.Scratch;
import org.jspecify.annotations.Nullable;

/** The arguments of a {@link Call}, added in C's order, and the native memory behind them. */
abstract sealed class CallArguments permits BufferArguments {
  private static final long STATUS_IGNORE = Handle.STATUS_IGNORE.value();

  final long[] arguments = new long[NativeFunction.MAX_ARGUMENTS];
  final Scratch scratch = new Scratch();
  int argumentCount;

  /** Null in a blocking call, and once a non-blocking one has started. */
  @Nullable Retained retained;

  Call value(long value) {
    arguments[argumentCount++] = value;
    return (Call) this;
  }

  Call values(long... values) {
    for (long value : values) {
      value(value);
    }
    return (Call) this;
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
    return (Call) this;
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

  long lastArgument() {
    return arguments[argumentCount - 1];
  }

  Call ignoredStatus() {
    return value(STATUS_IGNORE);
  }

  /** Memory that lasts for as long as MPI may use it. */
  Scratch lastingMemory() {
    return retained == null ? scratch : retained.scratch();
  }
}
