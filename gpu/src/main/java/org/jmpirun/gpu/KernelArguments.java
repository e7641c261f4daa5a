package org.jmpirun.gpu;

import java.util.List;
import org.jmpirun.gpu.ffi.KernelParameter;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;

/** Holds the arguments of a launch against the parameters that the compiler reported. */
final class KernelArguments {
  private KernelArguments() {}

  static void check(String name, List<KernelParameter> parameters, Object[] arguments) {
    if (parameters.size() != arguments.length) {
      throw new IllegalArgumentException(
          "kernel %s takes %d arguments, not %d: %s"
              .formatted(
                  name,
                  parameters.size(),
                  arguments.length,
                  parameters.stream().map(KernelArguments::describe).toList()));
    }
    for (int i = 0; i < arguments.length; i++) {
      if (!accepts(parameters.get(i), arguments[i])) {
        throw new IllegalArgumentException(
            "argument %d of kernel %s must be %s, not %s"
                .formatted(
                    i + 1, name, describe(parameters.get(i)), describeArgument(arguments[i])));
      }
    }
  }

  static String describeArgument(Object argument) {
    return switch (argument) {
      case null -> "null";
      case DeviceBuffer buffer -> "a buffer of " + buffer.type();
      case byte[] structure -> "a byte[" + structure.length + "]";
      default -> "the " + argument.getClass().getSimpleName() + " " + argument;
    };
  }

  static boolean accepts(KernelParameter parameter, Object argument) {
    int bytes = parameter.bytes();
    return switch (parameter.kind()) {
      case INTEGER -> integerBytes(argument) == bytes;
      case FLOATING -> bytes == 4 ? argument instanceof Float : argument instanceof Double;
      case WORD ->
          accepts(
                  new KernelParameter(bytes == 8 ? Kind.LONG_OR_BUFFER : Kind.INTEGER, bytes),
                  argument)
              || (bytes >= 4 && accepts(new KernelParameter(Kind.FLOATING, bytes), argument));
      case LONG_OR_BUFFER -> argument instanceof Long || argument instanceof DeviceBuffer;
      case BUFFER -> argument instanceof DeviceBuffer;
      case FLOATING_BUFFER -> argument instanceof DeviceBuffer b && b.type() == floatingType(bytes);
      case OPAQUE ->
          argument instanceof byte[] structure
              ? bytes == 0 || structure.length == bytes
              : bytes == 0 && argument instanceof Number;
      case LOCAL_MEMORY -> false;
    };
  }

  static String describe(KernelParameter parameter) {
    int bytes = parameter.bytes();
    return switch (parameter.kind()) {
      case INTEGER -> "an integer of " + 8 * bytes + " bits";
      case FLOATING -> bytes == 4 ? "a float" : "a double";
      case WORD -> "a value of " + 8 * bytes + " bits";
      case LONG_OR_BUFFER -> "a buffer or a long";
      case BUFFER -> "a buffer";
      case FLOATING_BUFFER -> "a buffer of " + floatingType(bytes);
      case OPAQUE -> bytes == 0 ? "a number or a byte[]" : "a byte[" + bytes + "]";
      case LOCAL_MEMORY -> "replaced by a __local array inside the kernel";
    };
  }

  private static DataType floatingType(int bytes) {
    return bytes == 4 ? DataType.FLOAT32 : DataType.FLOAT64;
  }

  private static int integerBytes(Object argument) {
    return switch (argument) {
      case Byte _ -> Byte.BYTES;
      case Short _ -> Short.BYTES;
      case Integer _ -> Integer.BYTES;
      case Long _ -> Long.BYTES;
      case null, default -> 0;
    };
  }
}
