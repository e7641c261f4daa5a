package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.LongStream;

/** Calls into the OpenCL loader, by the three conventions that its functions follow. */
record OpenCl(DriverLibrary library, String place) {

  /** Calls a function that returns a status. */
  void call(String function, long... arguments) {
    check(function, library.status(function, arguments));
  }

  /** Calls a function that returns an object, and stores a status through one more argument. */
  long create(String function, long... arguments) {
    long[] object = new long[1];
    long status =
        CallMemory.number(out -> object[0] = library.call(function, with(arguments, out)));
    check(function, (int) status);
    return object[0];
  }

  /** Calls a clGet...Info function, whose last three arguments are for the answer. */
  byte[] info(String function, long... subject) {
    long size = CallMemory.number(out -> call(function, with(subject, 0, 0, out)));
    return CallMemory.bytes(size, out -> call(function, with(subject, size, out, 0)));
  }

  String text(String function, long... subject) {
    return new String(info(function, subject), UTF_8).replace("\0", "").strip();
  }

  long number(String function, long... subject) {
    return CallMemory.number(out -> call(function, with(subject, Long.BYTES, out, 0)));
  }

  void check(String function, int status) {
    if (status != 0) {
      throw library.failure(
          function + " failed on " + place + ": " + explain(status) + " (" + status + ")");
    }
  }

  private static String explain(int status) {
    return switch (status) {
      case -2 -> "the device is not available";
      case -3 -> "the platform has no compiler";
      case -4 -> "too little device memory. Use smaller buffers, or fewer ranks on each device";
      case -5 -> "out of resources, or a kernel went outside its buffers";
      case -6 -> "too little host memory";
      case -36 -> "the queue is broken, most likely by a kernel that went outside its buffers";
      case -42 -> "the driver refused the compiled code";
      case -43 -> "invalid compiler options";
      case -51 -> "an argument has the wrong size";
      case -54, -55 -> "the device does not take groups of this shape";
      default -> "OpenCL error";
    };
  }

  private static long[] with(long[] arguments, long... more) {
    return LongStream.concat(LongStream.of(arguments), LongStream.of(more)).toArray();
  }
}
