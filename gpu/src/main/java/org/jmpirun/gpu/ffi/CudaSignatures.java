package org.jmpirun.gpu.ffi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Learns the types of CUDA kernels' parameters from the compiler itself, which sees through macros
 * and typedefs. A template is given each kernel, and its {@code __PRETTY_FUNCTION__} lands in the
 * PTX.
 */
final class CudaSignatures {
  /** Such as {@code [with int jmpirun_n = 0; jmpirun_f = void (const float *, int)]}. */
  private static final Pattern ANSWER =
      Pattern.compile("jmpirun_n = (\\d+).*jmpirun_f = void ?\\((.*)\\)]");

  /** Brackets with no others inside. A comma in them does not end a parameter. */
  private static final Pattern BRACKETS = Pattern.compile("<[^<>()]*>|\\([^<>()]*\\)");

  private final Map<String, List<KernelParameter>> bySize;
  private final List<String> names;

  /** Takes what {@link Ptx#signatures} found. */
  CudaSignatures(Map<String, List<KernelParameter>> bySize) {
    this.bySize = bySize;
    names = bySize.keySet().stream().filter(name -> !name.startsWith("_Z")).toList();
  }

  /** The text to compile after the kernels' source. */
  String query() {
    return IntStream.range(0, names.size())
        .mapToObj(n -> "jmpirun_out[%s] = jmpirun_type<%s>(&%s);\n".formatted(n, n, names.get(n)))
        .collect(
            Collectors.joining(
                "",
                """
            template <int jmpirun_n, class jmpirun_f>
            __device__ const char *jmpirun_type(jmpirun_f *) { return __PRETTY_FUNCTION__; }
            extern "C" __global__ void jmpirun_query(const char **jmpirun_out) {
            """,
                "}\n"));
  }

  /** Reads the query's PTX. Where that gives no type, as when it is empty, the size has to do. */
  Map<String, List<KernelParameter>> withTypesFrom(String ptx) {
    Map<String, List<KernelParameter>> signatures = new HashMap<>(bySize);
    for (String text : Ptx.strings(ptx)) {
      Matcher answer = ANSWER.matcher(text);
      if (answer.find()) {
        signatures.computeIfPresent(
            names.get(Integer.parseInt(answer.group(1))),
            (_, sizes) -> typed(sizes, split(answer.group(2))));
      }
    }
    return signatures;
  }

  private static List<KernelParameter> typed(List<KernelParameter> sizes, List<String> types) {
    return sizes.size() != types.size()
        ? sizes
        : IntStream.range(0, sizes.size())
            .mapToObj(i -> KernelParameter.ofType(types.get(i)).orElse(sizes.get(i)))
            .toList();
  }

  private static List<String> split(String parameters) {
    Matcher brackets = BRACKETS.matcher(parameters);
    return brackets.find() ? split(brackets.replaceAll("?")) : List.of(parameters.split(",", -1));
  }
}
