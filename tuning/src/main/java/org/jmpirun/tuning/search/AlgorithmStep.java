package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.translate.Dialect;

/**
 * Tries every algorithm at every size. One job tries one algorithm of each collective.
 *
 * @param present the tuning to improve on
 */
record AlgorithmStep(Space space, Candidate present) implements Step {
  /** Without segments, a pipeline is a mere chain. */
  private static final long SEGMENT = 64 << 10;

  /** The best algorithm for some sizes, and its time over the present choice's. */
  private record Best(Rule rule, double ratio) {
    boolean isPromising() {
      return ratio <= Proposal.PROMISING;
    }
  }

  @Override
  public String subject() {
    return "algorithms";
  }

  @Override
  public List<Candidate> options() {
    List<List<Rule>> jobs = new ArrayList<>();
    for (TunedCollective collective : space.exploration().collectives()) {
      List<Rule> rules = rulesToTry(collective);
      for (int i = 0; i < rules.size(); i++) {
        if (i == jobs.size()) {
          jobs.add(new ArrayList<>());
        }
        jobs.get(i).add(rules.get(i));
      }
    }
    return jobs.stream().map(Candidate::ofRules).toList();
  }

  @Override
  public double yardstick(Timings job) {
    return job.control();
  }

  @Override
  public List<List<Proposal>> propose(Race<Candidate> exploration) {
    List<Proposal> proposals = new ArrayList<>();
    for (TunedCollective collective : space.exploration().collectives()) {
      List<Best> bests = new ArrayList<>();
      bands(collective).forEach(band -> best(collective, band, exploration).ifPresent(bests::add));
      List<Rule> promising =
          joined(bests.stream().filter(best -> best.isPromising() && isUsed(best.rule())).toList());
      if (Dialect.of(space.target()).keepsOwnChoiceBetweenRules()) {
        promising.forEach(rule -> proposals.add(proposal(List.of(rule), List.of(rule))));
      } else if (!promising.isEmpty()) {
        proposals.add(proposal(toAnySize(joined(bests)), promising));
      }
    }
    return proposals.isEmpty() ? List.of() : List.of(proposals);
  }

  private boolean isUsed(Rule rule) {
    return space.confirmation().cells().stream().anyMatch(covers(rule));
  }

  private List<Rule> rulesToTry(TunedCollective collective) {
    List<Rule> rules = new ArrayList<>();
    for (String algorithm : Dialect.of(space.target()).algorithms(collective)) {
      long segment = List.of("pipeline", "segmented_ring").contains(algorithm) ? SEGMENT : 0;
      Rule rule = new Rule(collective, space.nearbyRanks(), Range.ANY, algorithm, segment, 0);
      if (space.target().allows(rule) && space.applies(Candidate.ofRules(List.of(rule)))) {
        rules.add(rule);
      }
    }
    if (present.rules().stream().anyMatch(rule -> rule.collective() == collective)) {
      rules.add(new Rule(collective, space.nearbyRanks(), Range.ANY, Rule.DEFAULT));
    }
    return rules;
  }

  private List<Range> bands(TunedCollective collective) {
    boolean bySize =
        collective != TunedCollective.BARRIER
            && Dialect.of(space.target()).hasSizeRanges(collective);
    return bySize ? space.bands() : List.of(Range.ANY);
  }

  private Optional<Best> best(TunedCollective collective, Range band, Race<Candidate> exploration) {
    List<Best> tried = new ArrayList<>();
    List<Cell> timed = space.exploration().cells();
    for (Candidate option : exploration.challengers()) {
      for (Rule rule : option.rules()) {
        Rule narrowed = rule.withBytes(band);
        List<Cell> cells = timed.stream().filter(covers(narrowed)).toList();
        if (rule.collective() == collective && !cells.isEmpty()) {
          tried.add(new Best(narrowed, exploration.ratio(option, cells).estimate()));
        }
      }
    }
    return tried.stream().min(Comparator.comparingDouble(Best::ratio));
  }

  /** Makes one rule of neighbours with the same algorithm. */
  private static List<Rule> joined(List<Best> bests) {
    List<Rule> rules = new ArrayList<>();
    for (Best best : bests) {
      Rule rule = best.rule();
      if (!rules.isEmpty()
          && rules.getLast().algorithm().equals(rule.algorithm())
          && rules.getLast().bytes().last() + 1 == rule.bytes().first()) {
        rule = rule.withBytes(new Range(rules.removeLast().bytes().first(), rule.bytes().last()));
      }
      rules.add(rule);
    }
    return rules;
  }

  private static List<Rule> toAnySize(List<Rule> rules) {
    Rule last = rules.removeLast();
    rules.add(last.withBytes(new Range(last.bytes().first(), Range.ENDLESS)));
    return rules;
  }

  private static Proposal proposal(List<Rule> rules, List<Rule> gaining) {
    return new Proposal(
        Candidate.ofRules(rules),
        cell -> gaining.stream().anyMatch(rule -> covers(rule).test(cell)),
        cell -> rules.stream().anyMatch(rule -> covers(rule).test(cell)));
  }

  private static Predicate<Cell> covers(Rule rule) {
    return cell ->
        cell.equals(Cell.of(rule.collective(), cell.bytes()))
            && rule.bytes().contains(cell.bytes());
  }
}
