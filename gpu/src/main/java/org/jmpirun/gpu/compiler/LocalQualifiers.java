package org.jmpirun.gpu.compiler;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Translates OpenCL's {@code __local}, which no macro can. A variable becomes {@code __shared__}. A
 * pointer loses the word, since {@code __shared__ int *p} would be one pointer for the whole group
 * instead of one for each work-item. Where the text does not show which it is, the word stays, and
 * the header makes it an error.
 */
final class LocalQualifiers {
  private static final Pattern LOCAL = Pattern.compile("\\b__local\\b");
  private static final Pattern TYPEDEF = Pattern.compile("\\btypedef\\b");
  private static final Pattern NO_CODE =
      Pattern.compile("(?s)\\\\\r?\n|//[^\n]*|/\\*.*?\\*/|\"(?:\\\\.|[^\"\n\\\\])*+\"");
  private static final Pattern MACRO_WITH_STAR =
      Pattern.compile("(?m)(?:#\\s*define\\s+|^-D\\s*)(\\w+)[ \\t=][\\w \\t]*\\*");

  // These match a declarator's outline.
  private static final Pattern POINTER = Pattern.compile("(?s)[\\w\\s]*\\*.*");
  private static final Pattern ARRAY = Pattern.compile("[\\w\\s]+\\[[\\s\\[]*");
  private static final Pattern VARIABLE = Pattern.compile("[\\w\\s]*\\w[\\s\\[]*");

  /** The source with blanks for comments, strings and the breaks of continued lines. */
  private final String code;

  private final Set<String> pointerMacros;

  private LocalQualifiers(String source, List<String> options) {
    code = NO_CODE.matcher(source).replaceAll(match -> " ".repeat(match.group().length()));
    pointerMacros =
        MACRO_WITH_STAR
            .matcher(code + "\n" + String.join("\n", options))
            .results()
            .map(macro -> macro.group(1))
            .collect(Collectors.toSet());
  }

  /** The options are the compiler's, which may define macros. */
  static String toCuda(String source, List<String> options) {
    LocalQualifiers qualifiers = new LocalQualifiers(source, options);
    StringBuilder cuda = new StringBuilder();
    int copied = 0;
    for (Matcher local = LOCAL.matcher(qualifiers.code); local.find(); copied = local.end()) {
      cuda.append(source, copied, local.start()).append(qualifiers.translation(local.end()));
    }
    return cuda.append(source, copied, source.length()).toString();
  }

  private String translation(int start) {
    String outline = outline(start);
    boolean statement = outline.endsWith(";");
    List<String> declarators = List.of(outline.replaceFirst("[;)]$", "").split(",", -1));
    if (!statement) {
      // What follows a comma is another parameter. An array that is a parameter is a pointer.
      String first = declarators.getFirst();
      boolean arrayParameter = outline.endsWith(")") && ARRAY.matcher(first).matches();
      return arrayParameter || POINTER.matcher(first).matches() ? "" : "__local";
    }
    if (declarators.stream().allMatch(POINTER.asMatchPredicate())) {
      return "";
    }
    boolean variables = declarators.stream().allMatch(VARIABLE.asMatchPredicate());
    return variables && !mayBePointer(start, outline) ? "__shared__" : "__local";
  }

  /** A typedef can still get a star, and a macro may hold one. */
  private boolean mayBePointer(int start, String outline) {
    int begin = Math.max(code.lastIndexOf(';', start - 1), code.lastIndexOf('{', start - 1)) + 1;
    return TYPEDEF.matcher(code.substring(begin, start) + outline).find()
        || Arrays.stream(outline.split("\\W+")).anyMatch(pointerMacros::contains);
  }

  /**
   * The rest of a declaration, with the {@code ;} or {@code )} that ends it. Of a pair of brackets
   * only the first is left, or a star for {@code (*name)}.
   */
  private String outline(int start) {
    boolean inMacro = code.substring(code.lastIndexOf('\n', start - 1) + 1, start).contains("#");
    StringBuilder outline = new StringBuilder();
    int depth = 0;
    for (int i = start; i < code.length() && !(inMacro && code.charAt(i) == '\n'); i++) {
      char c = code.charAt(i);
      if (depth == 0) {
        outline.append(c == '(' && startsWithStar(i + 1) ? '*' : c);
        if (c == ';' || c == ')' || c == '{') {
          break;
        }
      }
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    }
    return outline.toString().replaceAll("__attribute__\\s*\\(", "");
  }

  private boolean startsWithStar(int start) {
    return code.substring(start).stripLeading().startsWith("*");
  }
}
