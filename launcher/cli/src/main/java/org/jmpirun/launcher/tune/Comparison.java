package org.jmpirun.launcher.tune;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Ratio;

/** A finished race, summed up. */
record Comparison(Race<JobVariant> race, List<Cell> cells, boolean freshData) {
  private static final String MOVED =
      " The ranks' cores were near each other in some jobs and far apart in others, as virtual CPUs"
          + " can be, so like is compared with like.";

  String method() {
    return (race.rounds()
            + " interleaved rounds. Each ratio is a time over that of "
            + race.baseline().name())
        + (", with its " + Ratio.CONFIDENCE_PERCENT + "% confidence interval; below 1 is faster.")
        + (freshData ? " Each time includes writing the send buffer." : "")
        + (race.coresMoved() ? MOVED : "");
  }

  Map<String, List<Cell>> byOperation() {
    return cells.stream().collect(groupingBy(Cell::operation, LinkedHashMap::new, toList()));
  }

  /**
   * The variant's ratio for each operation, each class of sizes, each kind of cores, and in all.
   */
  Map<String, Ratio> ratios(JobVariant variant) {
    Map<String, List<Cell>> groups = new LinkedHashMap<>();
    if (cells.size() > 1) {
      groups.putAll(byOperation());
      groups.putAll(bySize());
    }
    Map<String, Ratio> ratios = new LinkedHashMap<>();
    groups.forEach((name, group) -> ratios.put(name, race.ratio(variant, group)));
    if (race.coresMoved()) {
      race.ratioByCores(variant, cells).forEach((cores, ratio) -> ratios.put("on " + cores, ratio));
    }
    ratios.put("all", race.ratio(variant, cells));
    return ratios;
  }

  String verdict(JobVariant variant) {
    Ratio overall = race.ratio(variant, cells);
    List<String> exceptions = new ArrayList<>();
    bySize()
        .forEach(
            (sizes, group) -> {
              Ratio ratio = race.ratio(variant, group);
              if (ratio.differs() && !ratio.verdict().equals(overall.verdict())) {
                exceptions.add(" It is " + ratio.verdict() + " " + sizes + ": " + ratio + ".");
              }
            });
    String start =
        overall.differs()
            ? variant.name() + " is " + overall.verdict() + " than " + race.baseline().name()
            : overall.verdict() + " between " + variant.name() + " and " + race.baseline().name();
    return "Verdict: "
        + start
        + (exceptions.isEmpty() ? "" : " overall")
        + ": "
        + overall
        + "."
        + String.join("", exceptions);
  }

  private Map<String, List<Cell>> bySize() {
    return cells.stream()
        .sorted(Comparator.comparingInt(Cell::bytes))
        .collect(groupingBy(Comparison::sizeClass, LinkedHashMap::new, toList()));
  }

  /** Latency rules the first class and bandwidth the last; protocols change in between. */
  private static String sizeClass(Cell cell) {
    return cell.bytes() < 4 << 10
        ? "below 4K"
        : cell.bytes() <= 16 << 10 ? "from 4K to 16K" : "above 16K";
  }
}
