package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Workload;
import org.jmpirun.tuning.translate.Dialect;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;

/**
 * What a search is for.
 *
 * @param provider the name that the start-up report gives it
 * @param sharedMemory whether ranks on one host talk through it
 * @param mix one program's calls, of which only the total counts. Without it, all sizes of the
 *     collectives count alike, and none may suffer.
 */
public record Space(
    Target target,
    String provider,
    boolean sharedMemory,
    List<TunedCollective> collectives,
    Optional<CallMix> mix) {

  public Space(
      Target target, String provider, boolean sharedMemory, List<TunedCollective> collectives) {
    this(target, provider, sharedMemory, collectives, Optional.empty());
  }

  /** For those of a program's calls that some setting or rule could change. */
  public Space forMix(CallMix calls) {
    return new Space(
        target, provider, sharedMemory, collectives, Optional.of(calls.only(this::reaches)));
  }

  /** The rank counts that a measurement speaks for. */
  public Range nearbyRanks() {
    return Range.near(target.ranks());
  }

  /** Whether any call has algorithms to choose from. */
  public boolean hasCollectives() {
    return !exploration().collectives().isEmpty();
  }

  /**
   * The tuning with every combination of the transport settings in place of its own, since one may
   * pay only beside another. The boldest come first.
   */
  public List<Candidate> transportCombinations(Candidate tuning) {
    List<Candidate> combinations = List.of(tuning);
    for (Step knob : transportSteps()) {
      combinations =
          combinations.stream()
              .flatMap(others -> knob.options().reversed().stream().map(own -> own.over(others)))
              .toList();
    }
    return combinations.stream().map(Candidate::withoutUnset).toList();
  }

  /** The transport settings that are worth trying. */
  List<Step> transportSteps() {
    return exploration().cells().stream().anyMatch(TransportStep::affects)
        ? Knobs.of(this)
        : List.of();
  }

  /** Whether the candidate would take effect, rather than give way to the user's settings. */
  boolean applies(Candidate candidate) {
    return translate(candidate).dropped().isEmpty();
  }

  /** Whether the ranks would be given anything else with the change on top. */
  boolean differs(Candidate change, Candidate tuning) {
    Translation before = translate(tuning.withoutUnset());
    Translation after = translate(change.over(tuning).withoutUnset());
    return !before.variables().equals(after.variables())
        || !before.openMpiRules().equals(after.openMpiRules());
  }

  List<Range> bands() {
    return mix.isPresent() ? SizeBands.WIDE : SizeBands.ALL;
  }

  Workload exploration() {
    List<Integer> middles = SizeBands.middles(bands());
    if (mix.isEmpty()) {
      return Workload.of(collectives, middles, target.ranks());
    }
    List<Cell> cells = new ArrayList<>(mix.get().longestFirst());
    if (!Dialect.of(target).keepsOwnChoiceBetweenRules()) {
      // A rule for one size costs all others the library's own tuning, so each needs a rule.
      cells.addAll(Workload.of(new Workload(cells).collectives(), middles, target.ranks()).cells());
    }
    return new Workload(cells);
  }

  /** Without a mix, at other sizes than the exploration's, so that luck can't win twice. */
  Workload confirmation() {
    return mix.map(calls -> new Workload(calls.longestFirst()))
        .orElseGet(() -> Workload.of(collectives, SizeBands.ends(), target.ranks()));
  }

  private boolean reaches(Cell cell) {
    return cell.collective().isPresent()
        ? collectives.contains(cell.collective().get()) && Workload.fits(cell, target.ranks())
        : TransportStep.affects(cell) && hasKnobs();
  }

  private boolean hasKnobs() {
    return !Knobs.of(this).isEmpty();
  }

  private Translation translate(Candidate candidate) {
    return Translation.of(candidate.rules(), candidate.transports(), List.of(), target);
  }
}
