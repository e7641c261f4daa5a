package org.jmpirun.tuning.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.tuning.safety.Assumption.COMMUTATIVE;
import static org.jmpirun.tuning.safety.Assumption.LIKE_DATATYPES;

import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.faults.MpiFamily;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TuningFiles;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Cure;
import org.jmpirun.tuning.safety.Hazard;
import org.jmpirun.tuning.translate.OpenMpiRulesFile.Choice;
import org.junit.jupiter.api.Test;

/** What reaches the library, whatever a file holds. The numbers are Open MPI's own. */
class SafetyTest {
  private static final int ALLREDUCE = 2;
  private static final int BARRIER = 6;
  private static final int BCAST = 7;
  private static final int REDUCE = 11;
  private static final String FORCED = "OMPI_MCA_coll_tuned_%s_algorithm";

  @Property
  void openMpiNeverGetsAnAlgorithmThatThePromisesDoNotCover(
      @ForAll("rules") List<Rule> rules,
      @ForAll @IntRange(min = 2, max = 9) int jobRanks,
      @ForAll @Size(max = 2) Set<Assumption> promised) {
    Translation translation = translate(rules, Family.OPEN_MPI, "5.0.7", jobRanks, promised);
    OpenMpiRulesFile file = OpenMpiRulesFile.of(translation);

    assertThat(file.collectives()).isSubsetOf(ALLREDUCE, BARRIER, BCAST, REDUCE);
    for (int ranks = 2; ranks <= jobRanks; ranks++) {
      assertThat(ranks == 2 || file.choice(BARRIER, ranks, 0).algorithm() != 5).isTrue();
      for (long bytes = 0; bytes < 7000; bytes += 97) {
        if (!promised.contains(COMMUTATIVE)) {
          assertThat(file.choice(ALLREDUCE, ranks, bytes).algorithm()).isNotIn(4, 5);
          assertThat(file.choice(REDUCE, ranks, bytes).algorithm()).isNotIn(2, 3, 4, 5);
        }
        Choice bcast = file.choice(BCAST, ranks, bytes);
        if (!promised.contains(LIKE_DATATYPES)) {
          assertThat(bcast.algorithm()).isNotIn(4, 8, 9);
          assertThat(bcast.algorithm() == 1 || bcast.segment() == 0).isTrue();
        }
      }
    }
    assertThat(translation.variables().get(FORCED.formatted("allgather"))).isNotIn("6", "7");
    assertThat(translation.variables().get(FORCED.formatted("alltoall"))).isNotEqualTo("5");
    assertThat(translation.reliesOn()).isSubsetOf(promised);
  }

  @Property
  void aFileActsAsIfTheRulesThatAreLeftOutWereNotInIt(
      @ForAll("rules") List<Rule> rules, @ForAll Family family) {
    Translation whole = translate(rules, family, "5.0", 4, Set.of());
    List<Rule> leftOut = whole.leftOut().stream().map(Hazard::rule).toList();
    List<Rule> rest = rules.stream().filter(rule -> !leftOut.contains(rule)).toList();

    Translation cleaned = translate(rest, family, "5.0", 4, Set.of());

    assertThat(cleaned.leftOut()).isEmpty();
    assertThat(cleaned.variables()).isEqualTo(whole.variables());
    assertThat(cleaned.openMpiRules()).isEqualTo(whole.openMpiRules());
  }

  @Property
  void noFileHandsOpenMpiBackItsDefaultRings(@ForAll("rules") List<Rule> rules) {
    OpenMpiRulesFile file =
        OpenMpiRulesFile.of(translate(rules, Family.OPEN_MPI, "4.1.4", 3, Set.of()));
    for (long bytes : List.of(0, 7, 4096, 8191, 16384, 262143)) {
      assertThat(file.choice(ALLREDUCE, 3, bytes).algorithm()).isIn(1, 2, 3, 6);
    }
  }

  @Test
  void safeRulesStayAndPromisesTurnOnOnlyTheirOwn() {
    String text =
        """
        [allreduce]
        rule = * * ring
        [bcast]
        rule = * 1K- pipeline segment=64K
        rule = * * pipeline
        [scatter]
        rule = * 0-1K binomial
        rule = * * linear
        [allgather]
        rule = * * sparbit
        """;
    List<String> safe = List.of("[bcast] * * pipeline", "[scatter] * * linear");
    Translation plain = translate(parse(text), Family.OPEN_MPI, "5.0", 4, Set.of());
    assertThat(plain.inForce()).isEqualTo(safe);
    assertThat(plain.variables()).containsEntry(FORCED.formatted("scatter"), "1");
    assertThat(translate(parse(text), Family.OPEN_MPI, "5.0", 4, Set.of(COMMUTATIVE)).inForce())
        .containsAll(safe)
        .contains("[allreduce] * * ring")
        .hasSize(3);
    assertThat(translate(parse(text), Family.OPEN_MPI, "5.0", 4, Set.of(LIKE_DATATYPES)).inForce())
        .containsAll(safe)
        .contains("[bcast] * 1K- pipeline segment=64K")
        .hasSize(3);
  }

  @Test
  void openMpi4NeverRunsBrucksAlltoallWithoutThePromise() {
    List<Rule> bruck = parse("[alltoall]\nrule = * * bruck");
    String variable = FORCED.formatted("alltoall");
    assertThat(translate(bruck, Family.OPEN_MPI, "4.1.4", 8, Set.of()).variables())
        .doesNotContainKey(variable);
    assertThat(translate(bruck, Family.OPEN_MPI, "4.1.4", 16, Set.of()).variables())
        .containsEntry(variable, "4");
    assertThat(translate(bruck, Family.OPEN_MPI, "4.1.4", 16, Set.of(LIKE_DATATYPES)).variables())
        .containsEntry(variable, "3");
    assertThat(translate(bruck, Family.OPEN_MPI, "5.0.7", 16, Set.of()).variables())
        .containsEntry(variable, "3");
  }

  @Test
  void otherLibrariesLoseOnlyTheirOwnFaultyAlgorithms() {
    List<Rule> rules = parse("[allreduce]\nrule = * * hierarchical\nrule = * * ring");
    assertThat(translate(rules, Family.INTEL, "2021.17", 4, Set.of()).inForce())
        .containsExactly("[allreduce] * * ring");
    assertThat(translate(rules, Family.MPICH, "5.0", 4, Set.of()).leftOut())
        .extracting(hazard -> hazard.rule().algorithm())
        .containsExactly("ring");
  }

  @Test
  void aCureFillsWhatTheFileLeavesToIntel() {
    List<Rule> rules = parse("[reduce]\nrule = * 0-99 default\nrule = * 0-1K rabenseifner");
    Translation translation = translate(rules, Family.INTEL, "2021.17", 4, Set.of());
    assertThat(translation.variables())
        .containsEntry("I_MPI_ADJUST_REDUCE", "2:0-99;5:100-1024;2:1025-2048;5");
    assertThat(translation.inForce()).containsExactly("[reduce] * 0-1K rabenseifner");
    assertThat(translation.caveats()).isEmpty();
  }

  @Test
  void curesLeaveHanInPlaceAndAPromiseLiftsThoseItCovers() {
    Translation cured = translate(List.of(), Family.OPEN_MPI, "5.0.7", 16, Set.of());
    assertThat(cured.variables())
        .containsKey("OMPI_MCA_coll_han_use_bcast_algorithm")
        .doesNotContainKey("OMPI_MCA_coll_han_priority");
    assertThat(cured.caveats()).isEmpty();
    assertThat(OpenMpiRulesFile.of(cured).choice(BCAST, 16, 1 << 20).algorithm()).isEqualTo(6);

    Translation lifted = translate(List.of(), Family.OPEN_MPI, "5.0.7", 16, Set.of(LIKE_DATATYPES));
    assertThat(lifted.variables())
        .containsKey("OMPI_MCA_op_avx_support")
        .doesNotContainKey("OMPI_MCA_coll_han_use_bcast_algorithm");
    assertThat(OpenMpiRulesFile.of(lifted).collectives()).containsExactly(ALLREDUCE);
  }

  @Test
  void theUsersOwnSettingsBeatCures() {
    Map<String, String> user =
        Map.of("OMPI_MCA_op_avx_support", "0", Translation.OPEN_MPI_RULES_VARIABLE, "mine");
    List<Cure> cures =
        Cure.forJob(new LibraryVersion(MpiFamily.OPEN_MPI, "4.1.4"), 2, false, Set.of());
    Translation translation =
        Translation.of(List.of(), List.of(), cures, new Target(Family.OPEN_MPI, 4, 2, false, user));
    assertThat(cures).isNotEmpty();
    assertThat(translation.variables()).doesNotContainKeys(user.keySet().toArray(String[]::new));
    assertThat(translation.openMpiRules()).isEmpty();
  }

  @Test
  void promisesAreReadAsPeopleTypeThem() {
    assertThat(Assumption.parse(List.of(" Commutative, like_datatypes,", ""), "--assume"))
        .containsExactly(COMMUTATIVE, LIKE_DATATYPES);
    assertThatThrownBy(() -> Assumption.parse(List.of("comutative"), "JMPIRUN_ASSUME"))
        .hasMessageContainingAll("JMPIRUN_ASSUME", "Did you mean commutative?", "like-datatypes");
  }

  @Provide
  Arbitrary<List<Rule>> rules() {
    return TuningFiles.anyRules();
  }

  private static List<Rule> parse(String text) {
    return TuningFiles.parse("format = 1\n" + text).rules();
  }

  /** For a job that spans hosts. */
  private static Translation translate(
      List<Rule> rules, Family family, String version, int ranks, Set<Assumption> promised) {
    LibraryVersion library = new LibraryVersion(MpiFamily.valueOf(family.name()), version);
    int major = Integer.parseInt(version.substring(0, version.indexOf('.')));
    return Translation.of(
        rules,
        List.of(),
        Cure.forJob(library, ranks, true, promised),
        new Target(family, major, ranks, true, Map.of(), promised));
  }
}
