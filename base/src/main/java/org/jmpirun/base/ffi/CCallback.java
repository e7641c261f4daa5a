package org.jmpirun.base.ffi;

import java.util.function.ToIntFunction;

/**
 * Java code as a C function of up to eight integer or pointer arguments. Arguments that the caller
 * did not pass, and the upper half of an int, hold garbage.
 */
public final class CCallback {
  private CCallback() {}

  /** A function pointer that lasts as long as the process. If the code throws, the JVM ends. */
  public static long pointer(ToIntFunction<long[]> code) {
    return Bridge.QUICKEST.pointerTo(code);
  }
}
