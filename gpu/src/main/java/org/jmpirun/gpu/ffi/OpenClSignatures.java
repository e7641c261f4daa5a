package org.jmpirun.gpu.ffi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;

/**
 * Learns the parameters of OpenCL kernels. Only a program built from source need tell them, so they
 * are kept beside its binary.
 *
 * @param source the text that the program was built from, with these options
 */
record OpenClSignatures(OpenClCompiler compiler, String source, String options) {
  private static final int ARGUMENT_COUNT = 0x1191;
  private static final int ADDRESS_SPACE = 0x1196;
  private static final int TYPE_NAME = 0x1198;
  private static final int LOCAL_SPACE = 0x119C;
  private static final int PRIVATE_SPACE = 0x119E;
  private static final int REQUIRED_GROUP_SIZE = 0x11B1;

  private static final List<String> BUILT_IN_TYPES =
      Stream.of(
              "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double")
          .flatMap(element -> Stream.of("", "2", "3", "4", "8", "16").map(width -> element + width))
          .toList();

  /** A parameter as the source declares it. The type has no star. */
  private record Declaration(long space, String type) {}

  Map<String, List<KernelParameter>> of(long program) {
    Map<String, List<Declaration>> kernels = new HashMap<>();
    compiler.kernelNames(program).forEach(name -> kernels.put(name, declarations(program, name)));
    Map<String, String> typedefs =
        resolve(
            kernels.values().stream()
                .flatMap(List::stream)
                .map(Declaration::type)
                .filter(
                    type ->
                        type.matches("(?!(?:void|half)$)\\w+") && !BUILT_IN_TYPES.contains(type))
                .distinct()
                .toList());
    Map<String, List<KernelParameter>> signatures = new HashMap<>();
    kernels.forEach(
        (name, declared) ->
            signatures.put(name, declared.stream().map(d -> parameter(d, typedefs)).toList()));
    return signatures;
  }

  private List<Declaration> declarations(long program, String name) {
    OpenCl cl = compiler.cl();
    long kernel = compiler.createKernel(program, name);
    List<Declaration> declarations =
        LongStream.range(0, cl.number("clGetKernelInfo", kernel, ARGUMENT_COUNT))
            .mapToObj(
                i ->
                    new Declaration(
                        cl.number("clGetKernelArgInfo", kernel, i, ADDRESS_SPACE),
                        cl.text("clGetKernelArgInfo", kernel, i, TYPE_NAME)
                            .replace("*", "")
                            .strip()))
            .toList();
    cl.call("clReleaseKernel", kernel);
    return declarations;
  }

  private static KernelParameter parameter(Declaration declared, Map<String, String> typedefs) {
    if (declared.space() == LOCAL_SPACE) {
      return new KernelParameter(Kind.LOCAL_MEMORY, 0);
    }
    String type = typedefs.getOrDefault(declared.type(), declared.type());
    return KernelParameter.ofType(declared.space() == PRIVATE_SPACE ? type : type + "*")
        .orElse(new KernelParameter(Kind.OPAQUE, 0));
  }

  /**
   * Finds which of the names stand for built-in types; OpenCL tells only the name. The source is
   * built again with a kernel for each, whose required group size carries the compiler's answer.
   */
  private Map<String, String> resolve(List<String> names) {
    Map<String, String> types = new HashMap<>();
    if (names.isEmpty()) {
      return types;
    }
    OpenCl cl = compiler.cl();
    long program =
        compiler.createProgram(
            source + names.stream().map(OpenClSignatures::query).collect(Collectors.joining()));
    if (compiler.tryToBuild(program, options) == 0) {
      for (String name : names) {
        long kernel = compiler.createKernel(program, "jmpirun_type_" + name);
        byte[] size =
            CallMemory.bytes(
                3 * Long.BYTES,
                out ->
                    cl.call(
                        "clGetKernelWorkGroupInfo",
                        kernel,
                        compiler.device(),
                        REQUIRED_GROUP_SIZE,
                        3 * Long.BYTES,
                        out,
                        0));
        if (size[0] > 1) {
          types.put(name, BUILT_IN_TYPES.get(size[0] - 2));
        }
        cl.call("clReleaseKernel", kernel);
      }
    }
    cl.call("clReleaseProgram", program);
    return types;
  }

  /** The size is 1 for no built-in type, else 2 more than the type's index. */
  private static String query(String name) {
    StringBuilder text = new StringBuilder("__kernel __attribute__((reqd_work_group_size(1\n");
    for (String type : BUILT_IN_TYPES) {
      String term =
          "+ %s * __builtin_types_compatible_p(%s, %s)\n"
              .formatted(BUILT_IN_TYPES.indexOf(type) + 1, name, type);
      text.append(type.startsWith("double") ? "#ifdef cl_khr_fp64\n" + term + "#endif\n" : term);
    }
    // NVIDIA's compiler fails on a kernel that has this attribute and no parameter.
    return text + ", 1, 1))) void jmpirun_type_" + name + "(__global int *p) { *p = 0; }\n";
  }
}
