package org.jmpirun.e2e.oracle.cases;

import java.util.List;

/** The kinds of buffer that the bindings take. */
public enum Storage {
  ARRAY,
  /** An array of another primitive than the datatype's. */
  OTHER_ARRAY,
  HEAP_BUFFER,
  /** Heap buffers, of which those that are only sent from are read-only. */
  READ_ONLY_BUFFER,
  HEAP_SEGMENT,
  DIRECT_BUFFER,
  /** A direct buffer of numbers in Java's default byte order. */
  BIG_ENDIAN_BUFFER,
  NATIVE_SEGMENT;

  /** Those that non-blocking calls take. */
  static final List<Storage> NATIVE = List.of(DIRECT_BUFFER, BIG_ENDIAN_BUFFER, NATIVE_SEGMENT);

  /** Those that can be a window's memory. */
  static final List<Storage> EXPOSABLE = List.of(DIRECT_BUFFER, NATIVE_SEGMENT);
}
