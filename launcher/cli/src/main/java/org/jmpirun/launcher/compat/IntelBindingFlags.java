package org.jmpirun.launcher.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;

/** Turns Intel MPI's {@code -binding} and {@code -cpu-bind} into its pinning variables. */
final class IntelBindingFlags {
  private static final String LIST = "list:";

  private IntelBindingFlags() {}

  /** The value is such as {@code domain=omp;order=scatter}. */
  static List<String> binding(String typed, String settings) {
    List<String> words = new ArrayList<>();
    for (String setting : StringUtils.split(settings.toLowerCase(Locale.ROOT), ';')) {
      String value = StringUtils.substringAfter(setting, '=').strip();
      String variable =
          switch (value.isEmpty() ? "" : StringUtils.substringBefore(setting, '=').strip()) {
            case "pin" -> "I_MPI_PIN=" + value;
            case "cell" -> "I_MPI_PIN_CELL=" + value;
            case "order" -> "I_MPI_PIN_ORDER=" + value;
            case "offset" -> "I_MPI_PIN_OFFSET=" + value;
            case "map" -> map(value);
            case "domain" ->
                value.equals("cell") ? "I_MPI_PIN_PROCESSOR_LIST=all" : "I_MPI_PIN_DOMAIN=" + value;
            default ->
                throw Refusal.badInput(
                    "%s: \"%s\" is not understood. Join pin=, cell=, map=, domain=, order= or offset= and their values with semicolons."
                        .formatted(typed, setting));
          };
      words.addAll(List.of("--genv", variable));
    }
    return words;
  }

  /** In a list, colons part the ranks and commas a rank's CPUs. */
  static List<String> cpuBind(String value) {
    return value.startsWith(LIST)
        ? List.of(
            "--bind-to",
            "user:" + value.substring(LIST.length()).replace(',', '+').replace(':', ','))
        : List.of("--genv", "I_MPI_PIN_DOMAIN=" + value);
  }

  private static String map(String value) {
    if (value.startsWith("[")) {
      return "I_MPI_PIN_DOMAIN=" + value;
    }
    return "I_MPI_PIN_PROCESSOR_LIST="
        + (Character.isLetter(value.charAt(0)) ? "all:map=" : "")
        + value;
  }
}
