package org.jmpirun.tuning.search;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.file.TuningFile.Origin;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Hazard;
import org.jmpirun.tuning.translate.Target;

/**
 * Makes tuning files of candidates.
 *
 * @param description the job and the day that they were measured on
 */
public record MeasuredFile(Target target, String description) {
  public TuningFile of(Candidate candidate) {
    return file(candidate, description, Map.of());
  }

  /**
   * Jobs of all sizes share a file name, so this keeps what the file in force holds for other
   * sizes, for collectives that were not searched, and for GPUs. Rules that no promise makes safe
   * are not carried over.
   */
  public TuningFile over(TuningFile earlier, Candidate winners, List<TunedCollective> searched) {
    boolean sameKind =
        earlier.origin() == Origin.MEASURED
            && earlier.library().equals(Optional.of(target.family()));
    Candidate others =
        new Candidate(
            earlier.rules().stream()
                .filter(
                    r ->
                        sameKind
                            && !(r.ranks().contains(target.ranks())
                                && searched.contains(r.collective())))
                .filter(target.assuming(Set.of(Assumption.values()))::allows)
                .toList(),
            earlier.transports().stream()
                .filter(t -> sameKind && !t.ranks().contains(target.ranks()))
                .toList());
    String history =
        others.isEmpty() ? "" : "; other rank counts and collectives are from earlier searches";
    return file(winners.plus(others), description + history, earlier.gpu());
  }

  private TuningFile file(Candidate content, String about, Map<String, Map<String, String>> gpu) {
    boolean assumes =
        content.rules().stream()
            .flatMap(rule -> target.hazard(rule).flatMap(Hazard::promise).stream())
            .anyMatch(Assumption.COMMUTATIVE::equals);
    return new TuningFile(
        Origin.MEASURED,
        about,
        Optional.of(target.family()),
        assumes,
        content.rules(),
        content.transports(),
        gpu);
  }
}
