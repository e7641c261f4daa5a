package org.jmpirun.launcher.compat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.compat.VariableTable.Row;
import org.jmpirun.launcher.compat.VariableTable.Use;

/**
 * Finds the {@code I_MPI_*} and {@code JMPIRUN_*} variables that won't do what the user expects.
 */
public final class Variables {
  private static final List<String> PREFIXES = List.of("I_MPI_", "JMPIRUN_");

  private Variables() {}

  /**
   * What to say about a job's variables.
   *
   * @param harmless the names of ignored boilerplate, which only the report shows
   */
  public record Review(List<String> warnings, List<String> harmless) {}

  public static Review review(Map<String, String> environment, boolean onIntelMpi) {
    List<String> warnings = new ArrayList<>();
    List<String> harmless = new ArrayList<>();
    Map<Row, List<String>> idle = new LinkedHashMap<>();
    for (String name : new TreeSet<>(environment.keySet())) {
      if (prefix(name).isEmpty() && !isHydras(name)) {
        continue;
      }
      Optional<Row> row = rowOf(name);
      Use use = row.map(Row::use).orElse(Use.UNSUPPORTED);
      if (row.isEmpty()) {
        warnings.add(name + " is not a variable that jmpirun knows." + suggestion(name));
      } else if (use == Use.HARMLESS) {
        harmless.add(name);
      } else if (use == Use.UNSUPPORTED || (use == Use.INTEL && !onIntelMpi)) {
        idle.computeIfAbsent(row.get(), _ -> new ArrayList<>()).add(name);
      }
    }
    idle.forEach((row, names) -> warnings.add(noEffect(row, names)));
    return new Review(warnings, harmless);
  }

  public static boolean hasRow(String name) {
    return rowOf(name).isPresent();
  }

  /** Other programs use these prefixes too, so a name that has no row is passed over. */
  private static boolean isHydras(String name) {
    return (name.startsWith("HYDRA_") || name.startsWith("MPIEXEC_")) && rowOf(name).isPresent();
  }

  private static String noEffect(Row row, List<String> names) {
    return String.join(", ", names)
        + (names.size() == 1 ? " has" : " have")
        + (row.use() == Use.INTEL ? " an effect only with Intel MPI. " : " no effect. ")
        + row.advice();
  }

  private static Optional<Row> rowOf(String name) {
    Optional<Row> best = Optional.empty();
    int longest = 0;
    for (Row row : VariableTable.ROWS) {
      for (String known : row.names()) {
        String stem = known.replace("*", "");
        boolean fits = known.endsWith("*") ? name.startsWith(stem) : name.equals(stem);
        if (fits && stem.length() > longest) {
          best = Optional.of(row);
          longest = stem.length();
        }
      }
    }
    return best;
  }

  /** Compares what follows the prefix, which would make any two names look alike. */
  private static String suggestion(String name) {
    Map<String, String> byEnding = new LinkedHashMap<>();
    for (Row row : VariableTable.ROWS) {
      row.names().forEach(known -> byEnding.putIfAbsent(ending(known), known));
    }
    return Spelling.nearest(ending(name), byEnding.keySet())
        .map(ending -> " Did you mean " + byEnding.get(ending) + "?")
        .orElse(" It is passed to the ranks as it is.");
  }

  private static String ending(String name) {
    return name.substring(prefix(name).length());
  }

  private static String prefix(String name) {
    for (String prefix : PREFIXES) {
      if (name.startsWith(prefix)) {
        return prefix;
      }
    }
    return "";
  }
}
