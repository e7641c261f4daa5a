package org.jmpirun.gpu.ffi;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a kernel's parameter takes, as far as the compiler's output tells. */
public record KernelParameter(Kind kind, int bytes) {
  private static final Pattern QUALIFIERS =
      Pattern.compile("\\b(?:const|volatile|unsigned|signed)\\b|\\s");

  /** An element, the width of a vector of them, and a star. */
  private static final Pattern BUILT_IN_TYPE =
      Pattern.compile(
          "u?(char|short|int|long|longlong|float|double|half|__half|__nv_bfloat16)([12348]|16)?\\*?");

  public enum Kind {
    INTEGER,
    FLOATING,
    /** A number or a pointer of which only the size is known. */
    WORD,
    /** A 64-bit integer or a pointer: PTX does not tell them apart. */
    LONG_OR_BUFFER,
    /** A pointer to bytes, to structures or to void. */
    BUFFER,
    /** A pointer to integers of {@code bytes} each, or to vectors of them. */
    INTEGER_BUFFER,
    /** The same for floating-point numbers. */
    FLOATING_BUFFER,
    BFLOAT16_BUFFER,
    /** A structure, a vector or a type with a name of its own; {@code bytes} is 0 if unknown. */
    OPAQUE,
    LOCAL_MEMORY
  }

  /** Reads a type as OpenCL or CUDA spells it; empty if it is no pointer and no plain number. */
  static Optional<KernelParameter> ofType(String name) {
    String bare = QUALIFIERS.matcher(name).replaceAll("");
    Matcher type = BUILT_IN_TYPE.matcher(bare);
    boolean pointer = bare.endsWith("*");
    if (!type.matches()) {
      return pointer ? Optional.of(new KernelParameter(Kind.BUFFER, 0)) : Optional.empty();
    }
    KernelParameter element =
        switch (type.group(1)) {
          case "char" -> new KernelParameter(pointer ? Kind.BUFFER : Kind.INTEGER, 1);
          case "short" -> integer(2, pointer);
          case "int" -> integer(4, pointer);
          case "long", "longlong" -> integer(8, pointer);
          case "float" -> floating(4, pointer);
          case "double" -> floating(8, pointer);
          case "half", "__half" -> new KernelParameter(Kind.FLOATING_BUFFER, 2);
          default -> new KernelParameter(Kind.BFLOAT16_BUFFER, 2);
        };
    boolean plainNumber =
        type.group(2) == null && (element.kind == Kind.INTEGER || element.kind == Kind.FLOATING);
    return pointer || plainNumber ? Optional.of(element) : Optional.empty();
  }

  private static KernelParameter integer(int bytes, boolean pointer) {
    return new KernelParameter(pointer ? Kind.INTEGER_BUFFER : Kind.INTEGER, bytes);
  }

  private static KernelParameter floating(int bytes, boolean pointer) {
    return new KernelParameter(pointer ? Kind.FLOATING_BUFFER : Kind.FLOATING, bytes);
  }
}
