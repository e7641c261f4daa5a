package org.jmpirun.base.ffi;

import java.util.function.ToIntFunction;

/**
 * Carries calls between Java and C. All have eight integer or pointer arguments; on Linux x86-64
 * and aarch64 a callee never sees the surplus ones.
 */
interface Bridge {
  int ARGUMENTS = 8;

  Bridge QUICKEST = JniBridge.load() ? new JniBridge() : new LinkerBridge();

  long call(long function, long[] arguments);

  /** The errno left by this thread's latest call. */
  int errno();

  /** A function pointer that lasts as long as the process. If the code throws, the JVM ends. */
  long pointerTo(ToIntFunction<long[]> code);
}
