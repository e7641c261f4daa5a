package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Cores;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Workload;

/**
 * Improves on the tuning in force, one thing at a time, in passes until the budget ends. A pass
 * first races the options of every step, so that a small budget reaches them all. It keeps what
 * looks best only if that wins a second race: the best of many noisy timings flatters itself.
 */
public final class Search {
  /** In a step's share of the budget, the rounds of its two races stand as 1 to this. */
  private static final int CONFIRMING_PER_EXPLORING_ROUND = 3;

  /** Short passes let each step build on the others' winners. */
  private static final int MOST_EXPLORING_ROUNDS = 6;

  /** What looked better in a step: alternatives, best first. */
  private record Leaders(Step step, List<List<Proposal>> alternatives) {}

  private final Space space;
  private final Candidate inForce;
  private final Trials trials;
  private final Budget budget;
  private final List<String> evidence = new ArrayList<>();

  /** What failed or did harm, and is not tried again. */
  private final Set<Candidate> rejected = new HashSet<>();

  private Map<Cell, Double> weights = Map.of();
  private Candidate winners = Candidate.NOTHING;
  private Candidate unconfirmed = Candidate.NOTHING;
  private Optional<String> noise = Optional.empty();
  private boolean firstPass = true;
  private boolean coresMove;

  /** The tuning in force must be {@linkplain Candidate#within within} the space's nearby ranks. */
  public Search(Space space, Candidate inForce, Trials trials, Budget budget) {
    this.space = space;
    this.inForce = inForce;
    this.trials = trials;
    this.budget = budget;
  }

  /**
   * Searches until the budget ends, or nothing is left to try.
   *
   * @throws Refusal if the job fails even with the tuning in force
   */
  public Findings run() {
    begin();
    while (pass()) {
      firstPass = false;
    }
    return new Findings(winners, evidence, unconfirmed, noise);
  }

  /** The same, but also ends with a pass that keeps nothing, for a caller with more to do. */
  public Findings runUntilSettled() {
    begin();
    for (int kept = 0; pass() && evidence.size() > kept; kept = evidence.size()) {
      firstPass = false;
    }
    return new Findings(winners, evidence, unconfirmed, noise);
  }

  private void begin() {
    Race<Candidate> first = raceAlone(Candidate.NOTHING);
    for (Failure failure : first.failures().values()) {
      throw Refusal.cannotLaunch("with the tuning in force, the job " + failure.reason());
    }
    noise = first.noise();
    for (Timings reference : first.timingsOf(Candidate.NOTHING)) {
      weights = space.mix().map(mix -> mix.weights(reference)).orElse(Map.of());
    }
  }

  /** Returns whether there was time for any step. */
  private boolean pass() {
    List<Step> steps = new ArrayList<>(space.transportSteps());
    steps.add(new AlgorithmStep(space, winners.over(inForce)));
    steps.removeIf(step -> options(step).isEmpty());
    long jobsPerRound =
        steps.stream()
            .mapToLong(step -> options(step).size() + 1L + 2L * CONFIRMING_PER_EXPLORING_ROUND)
            .sum();
    long rounds =
        Math.clamp(budget.jobsLeft() / Math.max(1, jobsPerRound), 1, MOST_EXPLORING_ROUNDS);
    List<Leaders> found = new ArrayList<>();
    steps.forEach(step -> explore(step, rounds).ifPresent(found::add));
    boolean explored = !found.isEmpty();
    found.removeIf(leaders -> leaders.alternatives().isEmpty());
    for (int i = 0; i < found.size(); i++) {
      for (List<Proposal> proposals : found.get(i).alternatives()) {
        if (!confirm(found.get(i).step(), proposals, confirmingRounds(rounds, found.size() - i))) {
          break;
        }
      }
    }
    return explored;
  }

  private List<Candidate> options(Step step) {
    return step.options().stream()
        .map(option -> new Candidate(soundRules(option), option.transports()))
        .filter(option -> !rejected.contains(option))
        .filter(option -> space.differs(option, winners.over(inForce)))
        .distinct()
        .toList();
  }

  private List<Rule> soundRules(Candidate option) {
    return option.rules().stream()
        .filter(rule -> !rejected.contains(Candidate.ofRules(List.of(rule))))
        .toList();
  }

  private Optional<Leaders> explore(Step step, long rounds) {
    List<Candidate> options = options(step);
    if (budget.jobsLeft() < options.size() + 1 + 2 * Race.FEWEST_ROUNDS) {
      if (firstPass && !budget.isInterrupted()) {
        trials.say("No time left to try " + step.subject() + "; give a larger --budget");
      }
      return Optional.empty();
    }
    trials.say("Trying " + step.subject() + ", " + Plural.of(rounds, "round"));
    Race<Candidate> exploration = race(step, options, space.exploration()).run(1);
    if (!exploration.failures().isEmpty()) {
      exploration = race(step, withoutCulprits(exploration), space.exploration());
    }
    exploration.run(rounds - exploration.rounds());
    exploration.failures().forEach(this::drop);
    noise = noise.or(exploration::noise);
    coresMove |= exploration.coresMoved();
    return Optional.of(
        new Leaders(
            step,
            step.propose(exploration).stream()
                .map(all -> all.stream().filter(p -> isUntried(p.change())).toList())
                .filter(proposals -> !proposals.isEmpty())
                .toList()));
  }

  private boolean isUntried(Candidate change) {
    return !rejected.contains(change) && space.differs(change, winners.over(inForce));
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
    Race<Candidate> race = raceAlone(Candidate.ofRules(List.of(rule)));
    race.failures().forEach(this::drop);
    return race.failures().isEmpty();
  }

  /** An even share of what is left, and any remainder that would be too little for another race. */
  private long confirmingRounds(long exploringRounds, int racesLeft) {
    long fitting = budget.jobsLeft() / 2;
    long most = Math.max(2 * Race.FEWEST_ROUNDS, exploringRounds * CONFIRMING_PER_EXPLORING_ROUND);
    long share = Math.clamp(fitting / racesLeft, Race.FEWEST_ROUNDS, most);
    return fitting - share < Race.FEWEST_ROUNDS ? fitting : share;
  }

  /** Returns whether a leader had to go for the harm that it did, which gives the next its turn. */
  private boolean confirm(Step step, List<Proposal> proposals, long rounds) {
    Candidate all = proposals.stream().map(Proposal::change).reduce(Candidate::over).orElseThrow();
    if (rounds < Race.FEWEST_ROUNDS) {
      return leaveUnconfirmed(all);
    }
    trials.say("Racing " + Plural.of(proposals.size(), "leader") + " again");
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
    return race.rounds() < Race.FEWEST_ROUNDS
        ? leaveUnconfirmed(all)
        : judge(proposals, race, workload.cells());
  }

  /** A later pass's leaders have been passed over once already. */
  private boolean leaveUnconfirmed(Candidate leaders) {
    if (firstPass) {
      unconfirmed = unconfirmed.over(leaders);
    }
    return false;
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
        flukes++;
      } else if (space.mix().isPresent()
          ? proposal.harmsTotal(race, all, cells)
          : proposal.harms(race, all, cells)) {
        trials.say(
            ("Not kept: " + proposal.change())
                + (space.mix().isPresent() ? " loses on other cores" : " slows other sizes"));
        rejected.add(proposal.change());
        harmed = true;
      } else {
        winners = proposal.change().over(winners);
        evidence.add(proof.get());
        trials.say("Kept: " + proposal.change());
      }
    }
    if (flukes > 0) {
      trials.say("Not kept: " + Plural.of(flukes, "leader") + " did not win again");
    }
    return harmed;
  }

  private Race<Candidate> raceAlone(Candidate option) {
    return new Race<>(List.of(option), only -> time(only, space.exploration()), budget).run(1);
  }

  /** The baseline adds nothing to the winners so far. */
  private Race<Candidate> race(Step step, List<Candidate> options, Workload workload) {
    List<Candidate> entrants = new ArrayList<>(List.of(Candidate.NOTHING));
    entrants.addAll(options);
    return new Race<>(entrants, option -> time(option, workload), budget, step::yardstick);
  }

  private Outcome time(Candidate option, Workload workload) {
    Outcome outcome = trials.run(option.over(winners.over(inForce)), workload);
    return outcome instanceof Timings timings ? timings.weighted(weights) : outcome;
  }

  private void drop(Candidate option, Failure failure) {
    rejected.add(option);
    String name = option.isEmpty() ? "this step: its baseline" : option + ": it";
    trials.say("Dropped " + name + " " + failure.reason());
  }
}
