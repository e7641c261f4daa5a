package org.jmpirun.gpu;

import java.util.List;
import java.util.stream.Collectors;
import org.jmpirun.gpu.ffi.KernelParameter;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;

/** Holds the arguments of a launch against the parameters that the compiler reported. */
final class KernelArguments {
  private static final List<DataType> ANY_TYPE = List.of(DataType.values());

  /** No buffer is of 16-bit integers, so a kernel gets those as bits or as bytes. */
  private static final List<DataType> HOLDERS_OF_SHORTS =
      List.of(DataType.FLOAT16, DataType.BFLOAT16, DataType.INT8);

  private KernelArguments() {}

  static void check(String name, List<KernelParameter> parameters, Object[] arguments, Api api) {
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
      KernelParameter parameter = parameters.get(i);
      // Under CUDA a device pointer is a number, which another library may have made.
      boolean address =
          api == Api.CUDA && arguments[i] instanceof Long && !elementTypes(parameter).isEmpty();
      if (!address && !accepts(parameter, arguments[i])) {
        boolean wrongElements =
            arguments[i] instanceof DeviceBuffer && !elementTypes(parameter).isEmpty();
        throw new IllegalArgumentException(
            "argument %d of kernel %s must be %s, not %s%s"
                .formatted(
                    i + 1,
                    name,
                    describe(parameter),
                    describeArgument(arguments[i]),
                    wrongElements ? ". To take any buffer, declare the parameter as void*." : ""));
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

  private static boolean accepts(KernelParameter parameter, Object argument) {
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
      case BUFFER, INTEGER_BUFFER, FLOATING_BUFFER, BFLOAT16_BUFFER ->
          argument instanceof DeviceBuffer buffer
              && elementTypes(parameter).contains(buffer.type());
      case OPAQUE ->
          argument instanceof byte[] structure
              ? bytes == 0 || structure.length == bytes
              : bytes == 0 && argument instanceof Number;
      case LOCAL_MEMORY -> false;
    };
  }

  private static String describe(KernelParameter parameter) {
    int bytes = parameter.bytes();
    return switch (parameter.kind()) {
      case INTEGER -> "an integer of " + 8 * bytes + " bits";
      case FLOATING -> bytes == 4 ? "a float" : "a double";
      case WORD -> "a value of " + 8 * bytes + " bits";
      case LONG_OR_BUFFER -> "a buffer or a long";
      case BUFFER -> "a buffer";
      case INTEGER_BUFFER, FLOATING_BUFFER, BFLOAT16_BUFFER ->
          elementTypes(parameter).stream()
              .map(DataType::toString)
              .collect(Collectors.joining(" or ", "a buffer of ", ""));
      case OPAQUE -> bytes == 0 ? "a number or a byte[]" : "a byte[" + bytes + "]";
      case LOCAL_MEMORY -> "replaced by a __local array inside the kernel";
    };
  }

  /** The buffers that a pointer may be given; none for other parameters. */
  private static List<DataType> elementTypes(KernelParameter parameter) {
    return switch (parameter.kind()) {
      case BUFFER -> ANY_TYPE;
      case BFLOAT16_BUFFER -> List.of(DataType.BFLOAT16);
      case FLOATING_BUFFER ->
          switch (parameter.bytes()) {
            case 2 -> List.of(DataType.FLOAT16);
            case 4 -> List.of(DataType.FLOAT32);
            default -> List.of(DataType.FLOAT64);
          };
      case INTEGER_BUFFER ->
          switch (parameter.bytes()) {
            case 2 -> HOLDERS_OF_SHORTS;
            case 4 -> List.of(DataType.INT32);
            default -> List.of(DataType.INT64);
          };
      default -> List.of();
    };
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
