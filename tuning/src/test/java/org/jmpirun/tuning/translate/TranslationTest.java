package org.jmpirun.tuning.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.file.TuningFiles;
import org.junit.jupiter.api.Test;

class TranslationTest {
  private static final String SPLIT =
      "[allreduce]\nrule = 2-8 0-1K recursive_doubling\nrule = 2-8 1K- rabenseifner\n";
  private static final String HAN = "OMPI_MCA_coll_han_priority";

  @Property
  void openMpiPicksWhatTheFirstMatchingRuleSays(
      @ForAll("rules") List<Rule> rules, @ForAll @IntRange(min = 2, max = 12) int jobRanks) {
    Target target = new Target(Family.OPEN_MPI, 4, jobRanks, false, Map.of());
    OpenMpiRulesFile written = OpenMpiRulesFile.of(Translation.of(file(rules), target));
    for (int size = 2; size <= jobRanks + 1; size++) {
      int ranks = size;
      for (long bytes : edges(rules)) {
        String expected = ranks > jobRanks ? "0" : firstMatch(rules, ranks, bytes, target);
        assertThat(written.choice(2, ranks, bytes).algorithm()).asString().isEqualTo(expected);
      }
    }
  }

  @Test
  void intelGetsRangesWithoutGaps() {
    assertThat(translate(SPLIT, Family.INTEL, 2021, 4, Map.of()).variables())
        .containsExactly(entry("I_MPI_ADJUST_ALLREDUCE", "1:0-1024;2"));
    Translation gaps =
        translate("[allreduce]\nrule = * 1K-2K rabenseifner", Family.INTEL, 2021, 4, Map.of());
    assertThat(gaps.variables()).containsValue("0:0-1023;2:1024-2048;0");
    assertThat(gaps.caveats()).singleElement().asString().contains("not its own tuning");
  }

  @Test
  void intelKeepsItsOwnTuningForAJobThatNoRuleCovers() {
    Translation translation = translate(SPLIT, Family.INTEL, 2021, 64, Map.of());
    assertThat(translation.variables()).isEmpty();
    assertThat(translation.caveats()).hasSize(2).allMatch(line -> line.contains("not applied"));
  }

  @Test
  void mpichTakesOnlyARuleForAllSizes() {
    String text = SPLIT + "[bcast]\nrule = 4 * scatter_ring\n[gather]\nrule = * * linear";
    Translation translation = translate(text, Family.MPICH, 4, 4, Map.of());
    assertThat(translation.variables())
        .containsExactly(entry("MPIR_CVAR_BCAST_INTRA_ALGORITHM", "scatter_ring_allgather"));
    assertThat(String.join("\n", translation.caveats()))
        .contains("[gather] * * linear is not applied: MPICH 4 has no such algorithm")
        .contains("rabenseifner is not applied: MPICH 4 takes one algorithm for all sizes")
        .contains("also applies to smaller communicators");
  }

  @Test
  void hanIsDemotedOnlyAcrossHostsAndWhenARuleCoversTheJob() {
    TuningFile file = TuningFiles.parse("format = 1\n" + SPLIT);
    assertThat(variables(file, 5, 8, true)).containsKey(HAN);
    assertThat(variables(file, 5, 9, true)).doesNotContainKey(HAN);
    assertThat(variables(file, 5, 8, false)).doesNotContainKey(HAN);
    assertThat(variables(file, 4, 8, true)).doesNotContainKey(HAN);
  }

  @Test
  void theUsersSettingsBeatOurs() {
    Map<String, Family> settings =
        Map.of(
            "OMPI_MCA_coll_tuned_allreduce_algorithm", Family.OPEN_MPI,
            "OMPI_MCA_coll_tuned_dynamic_rules_filename", Family.OPEN_MPI,
            "OMPI_MCA_coll_tuned_use_dynamic_rules", Family.OPEN_MPI,
            "MPIR_CVAR_ALLREDUCE_INTRA_ALGORITHM", Family.MPICH,
            "I_MPI_ADJUST_ALLREDUCE", Family.INTEL);
    settings.forEach(
        (name, family) -> {
          Translation translation =
              translate("[allreduce]\nrule = * * rabenseifner", family, 5, 4, Map.of(name, "0"));
          assertThat(translation.variables()).isEmpty();
          assertThat(translation.dropped()).singleElement().asString().endsWith("your " + name);
        });
  }

  @Test
  void transportSettingsFollowTheLibraryItsVersionAndTheJobSize() {
    String text =
        """
        [openmpi]
        ranks = 2-8
        btl_vader_eager_limit = 32K
        btl_sm_single_copy_mechanism = none
        [intel]
        shm_cell_fwd_size = 1K
        """;
    assertThat(translate(text, Family.OPEN_MPI, 4, 8, Map.of()).variables())
        .containsOnly(
            entry("OMPI_MCA_btl_vader_eager_limit", "32768"),
            entry("OMPI_MCA_btl_vader_single_copy_mechanism", "none"));
    assertThat(translate(text, Family.OPEN_MPI, 5, 8, Map.of()).variables())
        .containsOnly(
            entry("OMPI_MCA_btl_sm_eager_limit", "32768"),
            entry("OMPI_MCA_smsc", "^cma,knem,xpmem"));
    Map<String, String> oldName = Map.of("OMPI_MCA_btl_vader_eager_limit", "1");
    assertThat(translate(text, Family.OPEN_MPI, 5, 8, oldName).variables())
        .containsOnlyKeys("OMPI_MCA_smsc");
    assertThat(translate(text, Family.OPEN_MPI, 4, 9, Map.of()).variables()).isEmpty();
    assertThat(translate(text, Family.INTEL, 2021, 9, Map.of()).variables())
        .containsOnly(entry("I_MPI_SHM_CELL_FWD_SIZE", "1024"));
  }

  @Test
  void everyAlgorithmIsSomeLibrarys() {
    for (TunedCollective collective : TunedCollective.values()) {
      assertThat(
              Stream.of(Family.values())
                  .map(family -> Dialect.of(new Target(family, 5, 2, false, Map.of())))
                  .flatMap(dialect -> dialect.algorithms(collective).stream()))
          .containsAll(collective.algorithms());
    }
  }

  @Provide
  Arbitrary<List<Rule>> rules() {
    return TuningFiles.allreduceRules();
  }

  private static List<Long> edges(List<Rule> rules) {
    return rules.stream()
        .flatMap(rule -> Stream.of(rule.bytes().first(), Math.min(rule.bytes().last(), 1 << 30)))
        .flatMap(edge -> Stream.of(Math.max(0, edge - 1), edge, edge + 1))
        .toList();
  }

  private static String firstMatch(List<Rule> rules, int ranks, long bytes, Target target) {
    return rules.stream()
        .filter(rule -> rule.ranks().contains(ranks) && rule.bytes().contains(bytes))
        .findFirst()
        .flatMap(rule -> Dialect.of(target).nativeName(rule.collective(), rule.algorithm()))
        .orElse("0");
  }

  private static TuningFile file(List<Rule> rules) {
    return new TuningFile(
        TuningFile.Origin.DERIVED, "", Optional.empty(), false, rules, List.of(), Map.of());
  }

  private static Map<String, String> variables(TuningFile file, int major, int ranks, boolean far) {
    return Translation.of(file, new Target(Family.OPEN_MPI, major, ranks, far, Map.of()))
        .variables();
  }

  private static Translation translate(
      String text, Family family, int major, int ranks, Map<String, String> user) {
    return Translation.of(
        TuningFiles.parse("format = 1\n" + text), new Target(family, major, ranks, false, user));
  }
}
