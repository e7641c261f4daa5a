package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Cores;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Workload;

/**
 * Varies one thing at a time. Each step races its options, and keeps what looks best only if that
 * wins a second race, of new jobs at other sizes: the best of many noisy timings flatters itself.
 */
public final class Search {
  /** With fewer, no realistic gain is outside the confidence interval. */
  private static final int FEWEST_CONFIRMING_ROUNDS = 4;

  /** In a step's share of the budget, the rounds of its two races stand as 1 to this. */
  private static final int CONFIRMING_PER_EXPLORING_ROUND = 3;

  private static final int MOST_EXPLORING_ROUNDS = 15;

  private final Space space;
  private final Trials trials;
  private final Budget budget;
  private final List<String> evidence = new ArrayList<>();
  private Candidate winners = Candidate.NOTHING;
  private Candidate unconfirmed = Candidate.NOTHING;
  private Optional<String> noise = Optional.empty();
  private boolean complete = true;
  private boolean coresMove;

  public Search(Space space, Trials trials, Budget budget) {
    this.space = space;
    this.trials = trials;
    this.budget = budget;
  }

  /**
   * Searches until the steps or the budget end.
   *
   * @throws Refusal if the job fails even with the library's defaults
   */
  public Findings run() {
    List<Step> steps = new ArrayList<>(Knobs.of(space));
    steps.add(new AlgorithmStep(space));
    Race<Candidate> defaults = race(steps.getLast(), List.of(), space.exploration()).run(1);
    for (Failure failure : defaults.failures().values()) {
      throw Refusal.cannotLaunch("with the library's defaults, the job " + failure.reason());
    }
    noise = defaults.noise();
    steps.removeIf(step -> step.options().isEmpty());
    long jobsPerRound = steps.stream().mapToLong(Search::jobsPerRound).sum();
    for (Step step : steps) {
      take(step, Math.clamp(budget.jobsLeft() / jobsPerRound, 1, MOST_EXPLORING_ROUNDS));
      jobsPerRound -= jobsPerRound(step);
    }
    return new Findings(winners, evidence, unconfirmed, noise, complete && !budget.isInterrupted());
  }

  private static long jobsPerRound(Step step) {
    return step.options().size() + 1L + 2L * CONFIRMING_PER_EXPLORING_ROUND;
  }

  private void take(Step step, long rounds) {
    if (budget.jobsLeft() < step.options().size() + 1 + 2 * FEWEST_CONFIRMING_ROUNDS) {
      complete = false;
      if (!budget.isInterrupted()) {
        trials.say("No time left to try " + step.subject() + "; give a larger --budget");
      }
      return;
    }
    trials.say("Trying " + step.subject() + ", " + Plural.of(rounds, "round"));
    Race<Candidate> exploration = race(step, step.options(), space.exploration()).run(1);
    if (!exploration.failures().isEmpty()) {
      exploration = race(step, withoutCulprits(exploration), space.exploration());
    }
    exploration.run(rounds - exploration.rounds());
    exploration.failures().forEach(this::drop);
    noise = noise.or(exploration::noise);
    coresMove |= exploration.coresMoved();
    long confirming = Math.max(FEWEST_CONFIRMING_ROUNDS, rounds * CONFIRMING_PER_EXPLORING_ROUND);
    for (List<Proposal> proposals : step.propose(exploration)) {
      if (!confirm(step, proposals, confirming)) {
        return;
      }
    }
  }

  /** A job that tried several algorithms at once has failed for one; the others deserve a race. */
  private List<Candidate> withoutCulprits(Race<Candidate> race) {
    List<Candidate> options = new ArrayList<>(race.challengers());
    race.failures()
        .forEach(
            (option, failure) -> {
              List<Rule> sound =
                  option.rules().size() < 2
                      ? List.of()
                      : option.rules().stream().filter(this::runsAlone).toList();
              if (option.rules().size() < 2 || sound.size() == option.rules().size()) {
                drop(option, failure);
              } else if (!sound.isEmpty()) {
                options.add(Candidate.ofRules(sound));
              }
            });
    return options;
  }

  private boolean runsAlone(Rule rule) {
    if (budget.jobsLeft() == 0) {
      return true;
    }
    Candidate alone = Candidate.ofRules(List.of(rule));
    Race<Candidate> race =
        new Race<>(List.of(alone), c -> trials.run(winners.plus(c), space.exploration()), budget);
    race.run(1).failures().forEach(this::drop);
    return race.failures().isEmpty();
  }

  /** Returns whether a leader had to go for the harm that it did, which gives the next its turn. */
  private boolean confirm(Step step, List<Proposal> proposals, long rounds) {
    Candidate all = proposals.stream().map(Proposal::change).reduce(Candidate::plus).orElseThrow();
    trials.say("Racing " + Plural.of(proposals.size(), "leader") + " again, at other sizes");
    Workload workload =
        space.confirmation().only(cell -> proposals.stream().anyMatch(p -> p.touches().test(cell)));
    Race<Candidate> race = race(step, List.of(all), workload).run(rounds);
    coresMove |= race.coresMoved();
    // What wins on near cores may lose on far ones, so wait a while to see both.
    for (long extra = 0; coresMove && extra < rounds / 2 && lacksAKindOfCores(race); extra++) {
      race.run(1);
    }
    race.failures().forEach(this::drop);
    noise = noise.or(race::noise);
    if (!race.failures().isEmpty()) {
      return true;
    }
    if (race.rounds() < FEWEST_CONFIRMING_ROUNDS) {
      unconfirmed = unconfirmed.plus(all);
      complete = false;
      return false;
    }
    return judge(proposals, race, workload.cells());
  }

  private static boolean lacksAKindOfCores(Race<Candidate> race) {
    return race.challengers().stream()
        .anyMatch(leader -> race.ratioByCores(leader, List.of()).size() < Cores.values().length);
  }

  private boolean judge(List<Proposal> proposals, Race<Candidate> race, List<Cell> cells) {
    Candidate all = race.challengers().getFirst();
    boolean harmed = false;
    int flukes = 0;
    for (Proposal proposal : proposals) {
      Optional<String> proof = proposal.proof(race, all, cells);
      if (proof.isEmpty()) {
        // An interval that still holds a worthwhile gain has settled nothing.
        complete &= proposal.gain(race, all, cells).low() > Proposal.PROMISING;
        flukes++;
      } else if (proposal.harms(race, all, cells)) {
        trials.say("Not kept: " + proposal.change() + " slows other sizes");
        harmed = true;
      } else {
        winners = winners.plus(proposal.change());
        evidence.add(proof.get());
        trials.say("Kept: " + proposal.change());
      }
    }
    if (flukes > 0) {
      trials.say("Not kept: " + Plural.of(flukes, "leader") + " did not win again");
    }
    return harmed;
  }

  /** The baseline adds nothing to the winners so far. */
  private Race<Candidate> race(Step step, List<Candidate> options, Workload workload) {
    List<Candidate> entrants = new ArrayList<>(List.of(Candidate.NOTHING));
    entrants.addAll(options);
    return new Race<>(
        entrants, option -> trials.run(winners.plus(option), workload), budget, step::yardstick);
  }

  private void drop(Candidate option, Failure failure) {
    complete &= !option.isEmpty();
    String name = option.isEmpty() ? "this step: its baseline" : option + ": it";
    trials.say("Dropped " + name + " " + failure.reason());
  }
}
