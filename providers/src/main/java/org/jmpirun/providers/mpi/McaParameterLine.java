package org.jmpirun.providers.mpi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of one of Open MPI's parameter files: {@code NAME = VALUE}, or any number of {@code --mca
 * NAME VALUE} and {@code -x NAME=VALUE}.
 *
 * @param exports the values of {@code -x}
 * @param understood false if there is more on the line than these and a comment
 */
public record McaParameterLine(
    Map<String, String> parameters, List<String> exports, boolean understood) {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(\\w+)\\s*=\\s*(\"[^\"]*\"|'[^']*'|.*?)(?:\\s+#.*)?");
  private static final Pattern OPTION =
      Pattern.compile("\\G\\s*(?:--?mca\\s+(\\w+)\\s+|--?x\\s+(\\w+=?))(\"[^\"]*\"|'[^']*'|\\S*)");

  private static final Pattern BLOCK_COMMENT = Pattern.compile("(?ms)^\\h*/\\*.*?(?:\\*/|\\z)");

  /** A file's lines. Those in a C-style comment come out empty, so that all keep their numbers. */
  public static List<String> linesOf(String text) {
    return BLOCK_COMMENT
        .matcher(text)
        .replaceAll(comment -> comment.group().replaceAll("[^\r\n]+", " "))
        .lines()
        .toList();
  }

  public static McaParameterLine parse(String text) {
    String line = text.replace('\u00A0', ' ').strip();
    Matcher assignment = ASSIGNMENT.matcher(line);
    if (assignment.matches()) {
      return new McaParameterLine(
          Map.of(assignment.group(1), unquote(assignment.group(2))), List.of(), true);
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    List<String> exports = new ArrayList<>();
    Matcher option = OPTION.matcher(line);
    int end = 0;
    while (option.find()) {
      if (option.group(1) != null) {
        parameters.put(option.group(1), unquote(option.group(3)));
      } else {
        exports.add(option.group(2) + unquote(option.group(3)));
      }
      end = option.end();
    }
    String rest = line.substring(end).strip();
    return new McaParameterLine(
        parameters, exports, rest.isEmpty() || rest.startsWith("#") || rest.startsWith("//"));
  }

  /** Why a part of the line has no effect. It quotes no value, since that may be a secret. */
  Optional<String> problem() {
    if (!understood) {
      return Optional.of(
          "text that is no NAME = VALUE, --mca or -x is ignored. Correct it, or put # before it.");
    }
    return parameters.keySet().stream()
        .filter(name -> Character.isUpperCase(name.charAt(0)))
        .findFirst()
        .map(
            name ->
                "Open MPI has no parameter "
                    + name
                    + ". Write the name in lower case, with no OMPI_MCA_.");
  }

  private static String unquote(String value) {
    boolean quoted =
        value.length() > 1
            && "\"'".indexOf(value.charAt(0)) >= 0
            && value.endsWith(value.substring(0, 1));
    return quoted ? value.substring(1, value.length() - 1) : value;
  }
}
