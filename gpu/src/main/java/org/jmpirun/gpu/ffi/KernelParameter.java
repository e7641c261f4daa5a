package org.jmpirun.gpu.ffi;

/** What a kernel's parameter takes, as far as the compiler's output tells. */
public record KernelParameter(Kind kind, int bytes) {

  public enum Kind {
    INTEGER,
    FLOATING,
    /** A number or a pointer of which only the size is known. */
    WORD,
    /** A 64-bit integer or a pointer: PTX does not tell them apart. */
    LONG_OR_BUFFER,
    BUFFER,
    /** A pointer to floating-point elements of {@code bytes} each. */
    FLOATING_BUFFER,
    /** A structure, a vector or a type with a name of its own; {@code bytes} is 0 if unknown. */
    OPAQUE,
    LOCAL_MEMORY
  }
}
