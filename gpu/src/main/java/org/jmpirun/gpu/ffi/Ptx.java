package org.jmpirun.gpu.ffi;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;

/** Reads kernels' parameters from NVIDIA's assembly, since drivers before 12.4 don't tell them. */
final class Ptx {
  private static final Pattern ENTRY = Pattern.compile("\\.entry\\s+([\\w$]+)\\s*\\(([^)]*)\\)");

  /** Such as {@code .param .u64 .ptr p0} or {@code .param .align 8 .b8 p1[24]}. */
  private static final Pattern PARAMETER =
      Pattern.compile("\\.param[^,]*?\\.([usfb])(\\d+)\\s[^,\\[]*(?:\\[(\\d+)])?");

  private Ptx() {}

  static Map<String, List<KernelParameter>> signatures(String ptx) {
    return ENTRY
        .matcher(ptx)
        .results()
        .collect(
            Collectors.toMap(
                entry -> entry.group(1),
                entry -> PARAMETER.matcher(entry.group(2)).results().map(Ptx::parameter).toList(),
                (declaration, _) -> declaration));
  }

  private static KernelParameter parameter(MatchResult match) {
    int bytes = Integer.parseInt(match.group(2)) / 8;
    if (match.group(3) != null) {
      return new KernelParameter(Kind.OPAQUE, bytes * Integer.parseInt(match.group(3)));
    }
    Kind kind =
        switch (match.group(1)) {
          case "f" -> Kind.FLOATING;
          case "b" -> Kind.WORD;
          default -> bytes == Long.BYTES ? Kind.LONG_OR_BUFFER : Kind.INTEGER;
        };
    return new KernelParameter(kind, bytes);
  }
}
