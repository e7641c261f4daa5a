package org.jmpirun.gpu.ffi;

import mpi.ffi.NativeFunction;

/** This host's name, without the name service's look-up that Java's own way makes. */
public final class HostName {
  private static final int LONGEST = 255;
  private static final NativeFunction GETHOSTNAME = NativeFunction.ofLibc("gethostname");

  private HostName() {}

  public static String get() {
    return CallMemory.text(LONGEST, out -> GETHOSTNAME.call(out, LONGEST));
  }
}
