package org.jmpirun.tuning.search;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Race;

/** Tries the values of one transport setting, which applies to every collective and size. */
record TransportStep(String subject, List<Candidate> options, Space space) implements Step {
  /** Each second race takes time from the steps that follow. */
  private static final int MOST_LEADERS = 2;

  /** Options grow bolder, and change more sizes; each must beat the one before by this much. */
  private static final double HANDICAP = 1.02;

  /** No setting that is tried changes the protocol of a smaller message. */
  private static final int SMALLEST_AFFECTED = 1024;

  /** Of a program's calls together, a first look must show this ratio or less. */
  private static final double PROMISING_TOTAL = 0.97;

  static boolean affects(Cell cell) {
    return cell.bytes() >= SMALLEST_AFFECTED;
  }

  @Override
  public double yardstick(Timings job) {
    return Math.exp(
        job.logarithm(job.seconds().keySet().stream().filter(cell -> !affects(cell)).toList()));
  }

  @Override
  public List<List<Proposal>> propose(Race<Candidate> exploration) {
    List<Cell> cells = space.exploration().cells();
    return exploration.challengers().stream()
        .sorted(
            Comparator.comparingDouble(
                option ->
                    exploration.ratio(option, cells).estimate()
                        * Math.pow(HANDICAP, options.indexOf(option))))
        .flatMap(option -> proposal(option, exploration, cells).stream())
        .limit(MOST_LEADERS)
        .map(List::of)
        .toList();
  }

  /** Harm is left to the second race: among so many rough ratios, one always looks bad. */
  private Optional<Proposal> proposal(
      Candidate option, Race<Candidate> exploration, List<Cell> cells) {
    if (space.mix().isPresent()) {
      return exploration.ratio(option, cells).estimate() > PROMISING_TOTAL
          ? Optional.empty()
          : Optional.of(new Proposal(option, _ -> true, _ -> true));
    }
    Map<Range, Double> ratios = new HashMap<>();
    cells.stream()
        .collect(groupingBy(cell -> bandOf(cell)))
        .forEach((band, own) -> ratios.put(band, exploration.ratio(option, own).estimate()));
    // Bands with less than half of the best one's gain may be noise, and would dilute it.
    double limit = Math.min(Proposal.PROMISING, Math.sqrt(Collections.min(ratios.values())));
    ratios.values().removeIf(ratio -> ratio > limit);
    return ratios.isEmpty()
        ? Optional.empty()
        : Optional.of(new Proposal(option, cell -> ratios.containsKey(bandOf(cell)), _ -> true));
  }

  private Range bandOf(Cell cell) {
    return SizeBands.among(space.bands(), cell.bytes());
  }
}
