package org.jmpirun.tuning.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;

/**
 * Writes the rules file of Open MPI's {@code tuned} component, in the form that 4.1 and 5 share.
 * Open MPI drops the whole file without a word if anything in it is out of order.
 *
 * <p>A collective with a block for each rank never goes in that file: its mere presence there makes
 * Open MPI read a send datatype that a program may leave null. A variable forces its algorithm.
 */
final class OpenMpiDialect extends Dialect {
  private static final String USE_RULES = "OMPI_MCA_coll_tuned_use_dynamic_rules";
  private static final String HAN_PRIORITY = "OMPI_MCA_coll_han_priority";

  /** Below tuned's 30. Raising tuned instead would also outrank the components for GPU buffers. */
  private static final String BELOW_TUNED = "20";

  private static final String OWN_CHOICE = " 1\n0 0 0 0\n";

  private final int majorVersion;

  OpenMpiDialect(int majorVersion) {
    this.majorVersion = majorVersion;
  }

  @Override
  public boolean hasSizeRanges(TunedCollective collective) {
    return !collective.hasBlockPerRank();
  }

  @Override
  boolean takesOptions() {
    return true;
  }

  @Override
  Optional<String> nativeName(TunedCollective collective, String algorithm) {
    return position(
        algorithm,
        switch (collective) {
          case ALLGATHER ->
              "linear bruck recursive_doubling ring neighbor two_proc"
                  + (majorVersion >= 5 ? " sparbit" : "");
          case ALLREDUCE ->
              "linear reduce_bcast recursive_doubling ring segmented_ring rabenseifner";
          case ALLTOALL -> "linear pairwise bruck linear_sync two_proc";
          case BARRIER -> "linear double_ring recursive_doubling dissemination two_proc tree";
          case BCAST ->
              "linear chain pipeline split_binary_tree binary_tree binomial knomial"
                  + " scatter_allgather scatter_ring";
          case GATHER -> "linear binomial linear_sync";
          case REDUCE -> "linear chain pipeline binary_tree binomial in_order_binary rabenseifner";
          case SCATTER -> "linear binomial linear_nb";
        });
  }

  @Override
  List<String> userOverrides(TunedCollective collective) {
    return List.of(forcingVariable(collective), Translation.OPEN_MPI_RULES_VARIABLE);
  }

  @Override
  boolean readsRules(Target target) {
    String userSwitch = target.userVariables().getOrDefault(USE_RULES, "1");
    return !List.of("0", "f", "false", "no", "disabled").contains(userSwitch);
  }

  @Override
  void express(Map<TunedCollective, List<Rule>> rules, Draft draft) {
    Target target = draft.target();
    if (!readsRules(target)) {
      draft.yieldsToUser("Every rule", List.of(USE_RULES));
      return;
    }
    List<String> sections = new ArrayList<>();
    boolean fileHasRules = false;
    boolean coversJob = false;
    for (Map.Entry<TunedCollective, List<Rule>> entry : rules.entrySet()) {
      if (hasSizeRanges(entry.getKey())) {
        sections.add(section(entry.getKey(), entry.getValue(), draft));
      } else {
        force(entry.getValue(), draft);
      }
      List<Rule> files = entry.getValue().stream().filter(draft::isFromFile).toList();
      fileHasRules |= !files.isEmpty();
      coversJob |= Band.anyRule(Band.of(files, target.ranks()));
    }
    if (!sections.isEmpty()) {
      draft.openMpiRules(sections.size() + "\n" + String.join("", sections));
    }
    draft.set(USE_RULES, "1");
    if (majorVersion >= 5 && target.spansHosts() && fileHasRules) {
      settleHan(coversJob, draft);
    }
  }

  /** Across hosts, version 5 gives collectives to {@code han}, which never reads the rules. */
  private static void settleHan(boolean coversJob, Draft draft) {
    List<String> choosers = List.of(HAN_PRIORITY, "OMPI_MCA_coll_tuned_priority");
    if (!coversJob) {
      draft.caveat("No rule covers the whole job, so han keeps the collectives that span hosts");
    } else if (!draft.yieldsToUser("Demoting han, which hides rules across hosts,", choosers)) {
      draft.set(HAN_PRIORITY, BELOW_TUNED);
      draft.caveat("han's hierarchical collectives are demoted, so that rules apply across hosts");
    }
  }

  /** Only rules for all sizes are safe enough to get here, so one band decides. */
  private void force(List<Rule> rules, Draft draft) {
    List<Band> bands = Band.of(rules, draft.target().ranks());
    applyToAllCommunicators(
        rules, bands, "safely takes only one algorithm for all communicators", draft);
    bands
        .getFirst()
        .rule()
        .ifPresent(
            rule -> {
              String variable = forcingVariable(rule.collective());
              draft.set(variable, nativeName(rule));
              if (rule.segment() != 0) {
                draft.set(variable + "_segmentsize", String.valueOf(rule.segment()));
              }
            });
  }

  private static String forcingVariable(TunedCollective collective) {
    return "OMPI_MCA_coll_tuned_" + collective + "_algorithm";
  }

  /** A block serves its own size of communicator and larger ones; the first, smaller ones too. */
  private String section(TunedCollective collective, List<Rule> rules, Draft draft) {
    int ranks = draft.target().ranks();
    List<String> blocks = new ArrayList<>(List.of(1 + OWN_CHOICE));
    for (Span span : Span.of(rules, ranks)) {
      blocks.add(block(span));
      span.bands().forEach(band -> band.rule().ifPresent(draft::inForce));
    }
    blocks.add((ranks + 1) + OWN_CHOICE);
    return id(collective) + " " + blocks.size() + "\n" + String.join("", blocks);
  }

  private String block(Span span) {
    StringBuilder text = new StringBuilder(span.firstRanks() + " " + span.bands().size() + "\n");
    for (Band band : span.bands()) {
      String choice =
          band.rule()
              .map(rule -> nativeName(rule) + " " + rule.fanout() + " " + rule.segment())
              .orElse("0 0 0");
      text.append(band.firstByte() + " " + choice + "\n");
    }
    return text.toString();
  }

  private static int id(TunedCollective collective) {
    return switch (collective) {
      case ALLGATHER -> 0;
      case ALLREDUCE -> 2;
      case ALLTOALL -> 3;
      case BARRIER -> 6;
      case BCAST -> 7;
      case GATHER -> 9;
      case REDUCE -> 11;
      case SCATTER -> 15;
    };
  }
}
