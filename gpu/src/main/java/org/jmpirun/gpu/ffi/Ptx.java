package org.jmpirun.gpu.ffi;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;

/** Reads NVIDIA's assembly. */
final class Ptx {
  private static final Pattern ENTRY = Pattern.compile("\\.entry\\s+([\\w$]+)\\s*\\(([^)]*)\\)");

  /** Such as {@code .param .u64 .ptr p0} or {@code .param .align 8 .b8 p1[24]}. */
  private static final Pattern PARAMETER =
      Pattern.compile("\\.param[^,]*?\\.([usfb])(\\d+)\\s[^,\\[]*(?:\\[(\\d+)])?");

  private static final Pattern TARGET = Pattern.compile("\\.target\\s+sm_(\\d+)");
  private static final Pattern STRING =
      Pattern.compile("\\.b8\\s+\\S+\\[\\d+]\\s*=\\s*\\{([\\d,\\s]+)}");

  private Ptx() {}

  /** The compute capability that the code is for, in tenths. */
  static Optional<Integer> target(String ptx) {
    return TARGET.matcher(ptx).results().map(match -> Integer.valueOf(match.group(1))).findFirst();
  }

  /** The arrays of bytes that the code holds, as text. */
  static List<String> strings(String ptx) {
    return STRING
        .matcher(ptx)
        .results()
        .map(
            match ->
                Arrays.stream(match.group(1).split(","))
                    .map(code -> Character.toString(Integer.parseInt(code.strip())))
                    .collect(Collectors.joining()))
        .toList();
  }

  /** Each kernel's parameters, which drivers before 12.4 don't tell. */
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
