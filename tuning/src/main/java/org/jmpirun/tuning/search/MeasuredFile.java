package org.jmpirun.tuning.search;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.file.TuningFile.Origin;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Hazard;
import org.jmpirun.tuning.translate.Target;

/**
 * Makes tuning files of candidates. Jobs of all sizes load the same file, so each keeps what the
 * earlier one, shipped or not, holds for other sizes and for GPUs.
 *
 * @param description the job and the day that they were measured on
 * @param earlier the file that such jobs have loaded so far
 */
public record MeasuredFile(Space space, String description, Optional<TuningFile> earlier) {

  /** Rules that no promise makes safe are left out. */
  public TuningFile of(Candidate candidate) {
    Range nearby = space.nearbyRanks();
    Range fewer = new Range(0, nearby.first() - 1);
    Candidate old = earlier.map(Candidate::of).orElse(Candidate.NOTHING);
    Candidate kept =
        old.within(fewer).over(old.within(new Range(nearby.last() + 1, Range.ENDLESS)));
    // Rules for fewer ranks serve the job's smaller communicators.
    Candidate smaller = Candidate.ofRules(candidate.within(fewer).rules());
    Candidate all = candidate.within(nearby).withoutUnset().over(kept).over(smaller);
    Target target = space.target();
    List<Rule> rules =
        all.rules().stream()
            // A communicator of one rank runs no algorithm.
            .filter(rule -> rule.ranks().last() > 1)
            .filter(target.assuming(Set.of(Assumption.values()))::allows)
            .sorted(Comparator.comparing(Rule::collective))
            .toList();
    boolean assumes =
        rules.stream()
            .flatMap(rule -> target.hazard(rule).flatMap(Hazard::promise).stream())
            .anyMatch(Assumption.COMMUTATIVE::equals);
    return new TuningFile(
        Origin.MEASURED,
        description + (kept.isEmpty() ? "" : "; other numbers of ranks keep their earlier tuning"),
        Optional.of(target.family()),
        assumes,
        rules,
        all.transports().stream().filter(section -> section.ranks().last() > 1).toList(),
        earlier.map(TuningFile::gpu).orElse(Map.of()));
  }
}
