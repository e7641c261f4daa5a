package org.jmpirun.tuning.search;

import static java.util.stream.Collectors.groupingBy;

import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jmpirun.tuning.file.Sizes;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Ratio;

/**
 * A change that looked better once.
 *
 * @param gains where it must be faster in a fresh race
 * @param touches where it must do no harm
 */
record Proposal(Candidate change, Predicate<Cell> gains, Predicate<Cell> touches) {
  /** A first look must show this ratio or less to be worth a second. */
  static final double PROMISING = 0.88;

  /** No gain elsewhere makes up for a size that measurably takes this much longer. */
  static final double HARMFUL = 1.1;

  /**
   * So does one that seems to take this much on one kind of cores, where few rounds prove little.
   */
  static final double SUSPECT = 1.2;

  Ratio gain(Race<Candidate> race, Candidate entrant, List<Cell> cells) {
    return race.ratio(entrant, cells.stream().filter(gains).toList());
  }

  /** What shows that the change is faster, on all cores or on one kind; empty if nothing does. */
  Optional<String> proof(Race<Candidate> race, Candidate entrant, List<Cell> cells) {
    Map<String, Ratio> ratios = new LinkedHashMap<>(Map.of("", gain(race, entrant, cells)));
    race.ratioByCores(entrant, cells.stream().filter(gains).toList())
        .forEach((cores, ratio) -> ratios.put(" on " + cores, ratio));
    return ratios.entrySet().stream()
        .filter(ratio -> ratio.getValue().isFaster())
        .map(r -> change + " took " + r.getValue() + " of the time " + where(cells) + r.getKey())
        .findFirst();
  }

  /** Such as "from 4K to 15K bytes". */
  private String where(List<Cell> cells) {
    IntSummaryStatistics sizes =
        cells.stream().filter(gains).mapToInt(Cell::bytes).summaryStatistics();
    String least = Sizes.format(sizes.getMin());
    return sizes.getMin() == sizes.getMax()
        ? "at " + least + " bytes"
        : "from " + least + " to " + Sizes.format(sizes.getMax()) + " bytes";
  }

  /** In one program, a gain at one size makes up for a loss at another. */
  boolean harmsTotal(Race<Candidate> race, Candidate entrant, List<Cell> cells) {
    List<Cell> touched = cells.stream().filter(touches).toList();
    return race.ratio(entrant, touched).isSlower() || slows(race, entrant, touched);
  }

  boolean harms(Race<Candidate> race, Candidate entrant, List<Cell> cells) {
    List<Cell> touched = cells.stream().filter(touches).toList();
    return touched.stream().anyMatch(cell -> race.ratio(entrant, List.of(cell)).low() > HARMFUL)
        || race.ratio(entrant, touched).isSlower()
        || touched.stream().collect(groupingBy(Cell::bytes)).values().stream()
            .anyMatch(size -> slows(race, entrant, size));
  }

  private static boolean slows(Race<Candidate> race, Candidate entrant, List<Cell> size) {
    return race.ratio(entrant, size).low() > HARMFUL
        || (race.coresMoved()
            && race.ratioByCores(entrant, size).values().stream()
                .anyMatch(ratio -> ratio.low() > HARMFUL || ratio.estimate() > SUSPECT));
  }
}
