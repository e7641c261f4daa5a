package org.jmpirun.tuning.translate;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.safety.Cure;

/** How one family of libraries is told which algorithms to use. */
public abstract sealed class Dialect permits OpenMpiDialect, MpichDialect, IntelDialect {
  public static Dialect of(Target target) {
    return switch (target.family()) {
      case OPEN_MPI -> new OpenMpiDialect(target.majorVersion());
      case MPICH -> new MpichDialect(target.majorVersion());
      case INTEL -> new IntelDialect();
    };
  }

  /** Those of our algorithms that the library has. */
  public List<String> algorithms(TunedCollective collective) {
    return collective.algorithms().stream()
        .filter(algorithm -> nativeName(collective, algorithm).isPresent())
        .toList();
  }

  /** Whether the algorithm can change with the size of a message. */
  public boolean hasSizeRanges(TunedCollective collective) {
    return true;
  }

  /** Whether sizes that a collective's rules leave out keep the library's own tuning. */
  public boolean keepsOwnChoiceBetweenRules() {
    return true;
  }

  /** Whether a rule's segment and fanout reach the library. */
  boolean takesOptions() {
    return false;
  }

  abstract Optional<String> nativeName(TunedCollective collective, String algorithm);

  /** The variables with which a user takes over the choice for a collective. */
  abstract List<String> userOverrides(TunedCollective collective);

  /** Applies rules whose algorithms the library has, for collectives that the user left to us. */
  abstract void express(Map<TunedCollective, List<Rule>> rules, Draft draft);

  final String nativeName(Rule rule) {
    return nativeName(rule.collective(), rule.algorithm()).orElseThrow();
  }

  final void translate(List<Rule> rules, List<Cure> cures, Draft draft) {
    Map<TunedCollective, List<Rule>> usable = new EnumMap<>(TunedCollective.class);
    int ranks = draft.target().ranks();
    for (Rule rule : rules) {
      boolean reachable = ranks > 1 && rule.ranks().first() <= ranks;
      if (!reachable || draft.yieldsToUser(rule, userOverrides(rule.collective()))) {
        continue;
      }
      if (!rule.isDefault() && nativeName(rule.collective(), rule.algorithm()).isEmpty()) {
        draft.cannotExpress(rule, "has no such algorithm");
      } else if (draft.target().allows(rule)) {
        usable.computeIfAbsent(rule.collective(), _ -> new ArrayList<>()).add(rule);
      } else if (!rule.isDefault()) {
        draft.leaveOut(draft.target().hazard(rule).orElseThrow());
      }
    }
    for (Cure cure : cures) {
      for (Rule rule : cure.rules()) {
        if (readsRules(draft.target())
            && draft.userSetting(userOverrides(rule.collective())).isEmpty()) {
          addBeneath(
              usable.computeIfAbsent(rule.collective(), _ -> new ArrayList<>()), rule, draft);
          draft.cure(rule, cure.fault());
        }
      }
    }
    if (!usable.isEmpty()) {
      express(usable, draft);
    }
  }

  /** Whether the user has left the library's reading of rules on. */
  boolean readsRules(Target target) {
    return true;
  }

  /** A cure's rule yields to the file's algorithms, but not to its {@code default}. */
  private static void addBeneath(List<Rule> rules, Rule cure, Draft draft) {
    for (int i = rules.size() - 1; i >= 0; i--) {
      Optional<Range> ranks = rules.get(i).ranks().overlap(cure.ranks());
      Optional<Range> bytes = rules.get(i).bytes().overlap(cure.bytes());
      if (rules.get(i).isDefault() && ranks.isPresent() && bytes.isPresent()) {
        Rule part = new Rule(cure.collective(), ranks.get(), bytes.get(), cure.algorithm());
        rules.add(i, draft.curing(part));
      }
    }
    rules.add(draft.curing(cure));
  }

  /** The number of an algorithm in a blank-separated list that starts at 1. */
  static Optional<String> position(String algorithm, String list) {
    int index = List.of(list.split(" ", -1)).indexOf(algorithm);
    return index < 0 ? Optional.empty() : Optional.of(String.valueOf(index + 1));
  }

  /**
   * Notes what becomes of each rule where the library can't tell communicators apart: those in the
   * bands apply to all, and the rest are lost to its limit.
   */
  final void applyToAllCommunicators(
      List<Rule> rules, List<Band> bands, String limit, Draft draft) {
    String library = draft.target().library();
    for (Rule rule : rules.stream().filter(draft::isFromFile).toList()) {
      if (bands.stream().anyMatch(band -> band.rule().equals(Optional.of(rule)))) {
        draft.inForce(rule);
        if (rule.hasOptions() && !takesOptions()) {
          draft.caveat(rule + " loses its options: " + library + " takes none");
        }
        if (rule.ranks().first() > 2) {
          draft.caveat(rule + " also applies to smaller communicators in " + library);
        }
      } else if (!rule.isDefault()) {
        draft.cannotExpress(rule, limit);
      }
    }
  }
}
