package org.jmpirun.launcher.compat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;
import org.jmpirun.providers.mpi.McaParameterFiles;

/** Turns the MCA parameters of Open MPI's launcher into options, as {@link ParameterTable} says. */
public final class LauncherParameters {
  /** The parts of Open MPI that make up its launcher. The other parameters are the ranks'. */
  private static final Set<String> FRAMEWORKS =
      Set.of(
          "orte", "prte", "plm", "ras", "rmaps", "hwloc", "odls", "ess", "iof", "errmgr", "filem",
          "grpcomm", "oob", "regx", "rml", "routed", "rtc", "schizo", "snapc", "sstore", "state");

  private static final Set<String> OTHERS =
      Set.of(
          "mapby",
          "map_by",
          "rankby",
          "rank_by",
          "bindto",
          "bind_to",
          "display",
          "rtos",
          "runtime_options",
          "mca_base_env_list",
          "mca_base_env_list_delimiter",
          McaParameterFiles.EXPORTS,
          "mca_base_envar_file_prefix",
          "mca_base_param_file_prefix");

  private LauncherParameters() {}

  /** Answers without the table, which most launches need not read. */
  public static boolean isForLauncher(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return FRAMEWORKS.contains(StringUtils.substringBefore(lower, '_')) || OTHERS.contains(lower);
  }

  public static boolean hasRow(String name) {
    return rowOf(name).isPresent();
  }

  /** Whether the parameter ends with the launcher, so that ranks need not get it. */
  public static boolean isConsumed(String name) {
    return isForLauncher(name)
        && rowOf(name).filter(row -> row.treatment() != Treatment.IGNORED).isPresent();
  }

  /**
   * The options that one of the launcher's parameters stands for.
   *
   * @param values every parameter that is set, this one too
   * @param typed what messages call it
   */
  public static List<String> options(
      String name, Map<String, String> values, String typed, Consumer<String> notices) {
    String value = values.getOrDefault(name, "").strip();
    Optional<ForeignFlag> found = rowOf(name);
    if (found.isEmpty()) {
      notices.accept(
          typed + " is not a parameter that jmpirun knows." + Spelling.didYouMean(name, names()));
      return List.of();
    }
    ForeignFlag row = found.get();
    if (value.isEmpty()) {
      return List.of();
    }
    return switch (row.treatment()) {
      case TAKEN -> taken(row, value, typed);
      case DEPENDS -> byValue(name, value, values);
      case NOTED, REFUSED -> {
        if (!List.of("0", "false", "none").contains(value.toLowerCase(Locale.ROOT))) {
          notices.accept(typed + " is ignored: " + row.text());
        }
        yield List.of();
      }
      case IGNORED -> List.of();
    };
  }

  private static List<String> taken(ForeignFlag row, String value, String typed) {
    String label = row.values().getFirst();
    boolean applies =
        switch (label) {
          case "TRUE" -> Switches.isOn(value, typed);
          case "FALSE" -> !Switches.isOn(value, typed);
          // These are how Open MPI says that a count or a list of hosts is not set.
          case "N" -> NumberUtils.toInt(value, 1) > 0;
          default -> !(row.text().startsWith("-H") && value.equals("none"));
        };
    return applies ? row.filledIn(value) : List.of();
  }

  private static List<String> byValue(String name, String value, Map<String, String> values) {
    return switch (name) {
      case "mca_base_env_list" ->
          exports(value, values.getOrDefault("mca_base_env_list_delimiter", ";"));
      case McaParameterFiles.EXPORTS -> exports(value, "\n");
      case "oob_tcp_dynamic_ipv4_ports" ->
          List.of("--callback-ports", value.split(",", -1)[0].replaceFirst("^([0-9]+)$", "$1:$1"));
      case "plm" -> bootstrap(value);
      case "rmaps" -> value.equals("seq") ? List.of("--map-by", "seq") : List.of();
      default -> List.of();
    };
  }

  private static List<String> exports(String list, String delimiter) {
    return Stream.of(StringUtils.split(list, delimiter))
        .flatMap(item -> Stream.of("-x", item))
        .toList();
  }

  private static List<String> bootstrap(String list) {
    Map<String, String> kinds =
        Map.of("rsh", "ssh", "ssh", "ssh", "slurm", "slurm", "lsf", "lsf", "tm", "pbs");
    if (list.startsWith("^")) {
      boolean keepsShell = !list.matches(".*\\b[rs]sh\\b.*");
      return keepsShell && list.matches(".*\\b(slurm|lsf|tm)\\b.*")
          ? List.of("--bootstrap", "ssh")
          : List.of();
    }
    return kinds.containsKey(list) ? List.of("--bootstrap", kinds.get(list)) : List.of();
  }

  private static Optional<ForeignFlag> rowOf(String name) {
    return firstRow(name::equals)
        .or(() -> firstRow(known -> known.contains("*") && name.matches(known.replace("*", ".*"))));
  }

  private static Optional<ForeignFlag> firstRow(Predicate<String> fits) {
    return ParameterTable.PARAMETERS.stream()
        .filter(row -> row.names().stream().anyMatch(fits))
        .findFirst();
  }

  /** Those that the table spells out. */
  public static List<String> names() {
    return ParameterTable.PARAMETERS.stream()
        .flatMap(row -> row.names().stream())
        .filter(name -> !name.contains("*"))
        .toList();
  }
}
