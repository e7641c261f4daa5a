package org.jmpirun.tuning.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.jmpirun.tuning.file.TunedCollective.ALLREDUCE;
import static org.jmpirun.tuning.file.TunedCollective.BCAST;
import static org.jmpirun.tuning.search.SimulatedJobs.uses;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.translate.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Searches for one program's calls, on a machine whose true times are known. */
class CallMixSearchTest {
  private static final Cell HALO = Cell.exchange(20_000);
  private static final Cell BULK = Cell.exchange(500_000);

  private final SimulatedJobs machine = new SimulatedJobs(1, 100);

  /** The totals are 0.9 * 0.3 + 0.1 * 2 = 0.47, and 0.4 * 0.3 + 0.6 * 2 = 1.32. */
  @ParameterizedTest
  @CsvSource({"0.45, 0.05, true", "0.2, 0.3, false"})
  void callsCountByTheirShareOfTheProgramsTime(double halo, double bulk, boolean kept) {
    machine.scatter = 0.01;
    machine.truth =
        (candidate, cell) ->
            cell.bytes()
                * (!candidate.toString().contains("33K") ? 1 : cell.equals(HALO) ? 0.3 : 2);

    Findings findings = search(Family.OPEN_MPI, Map.of(HALO, halo, BULK, bulk));

    assertThat(findings.winners().toString().contains("33K")).isEqualTo(kept);
  }

  @Test
  void onlyTheProgramsCallsAreTimedAndGetRules() {
    Cell large = Cell.of(ALLREDUCE, 3 << 20);
    Set<Cell> timed = new HashSet<>();
    machine.truth =
        (candidate, cell) -> {
          timed.add(cell);
          return uses(candidate, "recursive_doubling", cell) ? 0.5 : 1;
        };

    Findings findings = search(Family.OPEN_MPI, Map.of(large, 0.5, Cell.exchange(8), 0.2));

    assertThat(timed).containsExactly(large);
    assertThat(findings.winners().rules())
        .extracting(Rule::toString)
        .containsExactly("[allreduce] 2 2M-4194303 recursive_doubling");
  }

  @Test
  void intelGetsARuleForEverySizeOfACollectiveThatItGetsAnyFor() {
    machine.truth = (c, cell) -> uses(c, "knomial", cell) && cell.bytes() == 5000 ? 0.5 : 1;

    List<Rule> rules = search(Family.INTEL, Map.of(Cell.of(BCAST, 5000), 0.5)).winners().rules();

    for (long bytes = 1; bytes < 1L << 40; bytes *= 2) {
      long size = bytes;
      assertThat(rules).filteredOn(rule -> rule.bytes().contains(size)).hasSize(1);
    }
  }

  @Test
  void callsInOneBandAreMergedAndRareOnesDropped() {
    CallMix mix =
        CallMix.of(
            Map.of(
                Cell.exchange(17_001), 0.5,
                Cell.exchange(30_000), 0.25,
                Cell.of(BCAST, Integer.MAX_VALUE), 0.125,
                Cell.of(BCAST, 8), 0.001));

    assertThat(mix.shares())
        .containsOnly(entry(Cell.exchange(17_000), 0.75), entry(Cell.of(BCAST, 6 << 20), 0.125));
  }

  @ParameterizedTest
  @CsvSource({"2000, ''", "6000, 9K", "12000, 17K 13K 9K", "16384, 33K 17K", "500000, ''"})
  void onlyEagerLimitsThatMoveTheProgramsMessagesAreCombinedWithSingleCopy(
      int bytes, String limits) {
    List<Candidate> combinations =
        space(Family.OPEN_MPI, Map.of(Cell.exchange(bytes), 0.5))
            .transportCombinations(Candidate.NOTHING);

    List<String> tried =
        combinations.stream()
            .flatMap(tuning -> tuning.transports().stream())
            .flatMap(section -> Stream.ofNullable(section.settings().get("btl_vader_eager_limit")))
            .distinct()
            .toList();
    assertThat(String.join(" ", tried)).isEqualTo(limits);
    assertThat(combinations).doesNotHaveDuplicates().hasSize(2 * (tried.size() + 1));
  }

  @Test
  void messagesAreOutOfReachOnALibraryWithoutSettingsForThem() {
    assertThat(space(Family.MPICH, Map.of(HALO, 0.9)).mix().orElseThrow().total()).isZero();
  }

  private Findings search(Family family, Map<Cell, Double> shares) {
    return new Search(space(family, shares), Candidate.NOTHING, machine, machine.budget).run();
  }

  private static Space space(Family family, Map<Cell, Double> shares) {
    Target target = new Target(family, 4, 2, false, Map.of());
    return new Space(target, "shm", true, List.of(TunedCollective.values()))
        .forMix(CallMix.of(shares));
  }
}
