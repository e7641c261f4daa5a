package org.jmpirun.base.ffi;

import java.util.Arrays;

/** A C function of up to eight integer or pointer arguments. */
public final class CFunction {
  private final long address;

  private CFunction(long address) {
    this.address = address;
  }

  public static CFunction at(long address) {
    return new CFunction(address);
  }

  /** The errno left by this thread's latest call. */
  public static int errno() {
    return Bridge.QUICKEST.errno();
  }

  public long address() {
    return address;
  }

  /** Calls a function that returns a pointer, a 64-bit number or nothing. */
  public long call(long... arguments) {
    if (address == 0 || arguments.length > Bridge.ARGUMENTS) {
      throw new IllegalArgumentException("a null function, or too many arguments");
    }
    return Bridge.QUICKEST.call(address, Arrays.copyOf(arguments, Bridge.ARGUMENTS));
  }

  /** Calls a function that returns an int. */
  public int callInt(long... arguments) {
    return (int) call(arguments);
  }
}
