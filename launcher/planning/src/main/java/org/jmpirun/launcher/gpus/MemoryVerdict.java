package org.jmpirun.launcher.gpus;

import java.util.Arrays;
import java.util.Optional;

/** The last word on one device of a memory test, as hosts print it and the head finds it. */
enum MemoryVerdict {
  PASSED("PASSED"),
  FAILED("FAILED"),
  SKIPPED("SKIPPED"),
  /** An OpenCL CPU device passed, on a host that has no GPU. */
  STAND_IN("PASSED (not a GPU)");

  private final String mark;

  MemoryVerdict(String words) {
    mark = ": " + words + ": ";
  }

  String about(String device, String detail) {
    return device + mark + detail;
  }

  static Optional<MemoryVerdict> in(String line) {
    return Arrays.stream(values()).filter(verdict -> line.contains(verdict.mark)).findFirst();
  }
}
