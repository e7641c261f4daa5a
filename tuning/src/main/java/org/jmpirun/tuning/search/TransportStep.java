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
record TransportStep(String subject, List<Candidate> options, List<Cell> cells) implements Step {
  /** Each second race takes time from the steps that follow. */
  private static final int MOST_LEADERS = 2;

  /** Options grow bolder, and change more sizes; each must beat the one before by this much. */
  private static final double HANDICAP = 1.02;

  /** No setting that is tried changes the protocol of a smaller message. */
  private static final int SMALLEST_AFFECTED = 1024;

  @Override
  public double yardstick(Timings job) {
    return Math.exp(
        job.logarithm(
            job.seconds().keySet().stream().filter(c -> c.bytes() < SMALLEST_AFFECTED).toList()));
  }

  @Override
  public List<List<Proposal>> propose(Race<Candidate> exploration) {
    return exploration.challengers().stream()
        .sorted(
            Comparator.comparingDouble(
                option ->
                    exploration.ratio(option, cells).estimate()
                        * Math.pow(HANDICAP, options.indexOf(option))))
        .flatMap(option -> proposal(option, exploration).stream())
        .limit(MOST_LEADERS)
        .map(List::of)
        .toList();
  }

  /** Harm is left to the second race: among so many rough ratios, one always looks bad. */
  private Optional<Proposal> proposal(Candidate option, Race<Candidate> exploration) {
    Map<Range, Double> ratios = new HashMap<>();
    cells.stream()
        .collect(groupingBy(cell -> SizeBands.of(cell.bytes())))
        .forEach((band, own) -> ratios.put(band, exploration.ratio(option, own).estimate()));
    // Bands with less than half of the best one's gain may be noise, and would dilute it.
    double limit = Math.min(Proposal.PROMISING, Math.sqrt(Collections.min(ratios.values())));
    ratios.values().removeIf(ratio -> ratio > limit);
    return ratios.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Proposal(
                option, cell -> ratios.containsKey(SizeBands.of(cell.bytes())), _ -> true));
  }
}
