package org.jmpirun.launcher.tune;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Outcome.Timings;

/** Every timing of a comparison, one to a row. */
final class ComparisonCsv {
  private ComparisonCsv() {}

  static String of(Comparison comparison) {
    StringBuilder csv =
        new StringBuilder(
            "candidate,mpi,provider,hosts,ranks,round,operation,bytes,seconds,cores\n");
    for (JobVariant variant : comparison.race().entrants()) {
      JobShape shape = variant.shape();
      String job =
          fields(
              variant.name(),
              shape.mpi(),
              shape.provider(),
              String.join(" ", shape.hosts()),
              shape.ranks());
      List<Timings> rounds = comparison.race().timingsOf(variant);
      for (int round = 0; round < rounds.size(); round++) {
        Timings run = rounds.get(round);
        String cores =
            comparison.race().coresMoved() ? comparison.race().coresOf(run).toString() : "";
        for (Cell cell : comparison.cells()) {
          String timing = fields(round + 1, cell.operation(), cell.bytes(), run.of(cell), cores);
          csv.append(job + "," + timing + "\n");
        }
      }
    }
    return csv.toString();
  }

  private static String fields(Object... values) {
    return Stream.of(values)
        .map(value -> StringEscapeUtils.escapeCsv(asText(value.toString())))
        .collect(joining(","));
  }

  /** A spreadsheet would run a name that starts like a formula. */
  private static String asText(String name) {
    return name.matches("(?s)\\s*[=+@-].*|[\t\r].*") ? "'" + name : name;
  }
}
