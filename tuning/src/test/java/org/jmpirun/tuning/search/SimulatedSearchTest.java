package org.jmpirun.tuning.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.tuning.search.SimulatedJobs.uses;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.file.TuningFiles;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.translate.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedSearchTest {
  private static final Range MIDDLE = new Range(4096, 16383);
  private static final String DOUBLING = "recursive_doubling";

  private final SimulatedJobs machine = new SimulatedJobs(1, 200);

  @Test
  void findsTheTrueGainsAndClaimsOnlyNearbyRankCounts() {
    machine.truth = SimulatedSearchTest::twoGains;
    Findings findings = search(machine, Family.OPEN_MPI, 64, Map.of());
    assertThat(findings.winners().toString())
        .isEqualTo("btl_vader_eager_limit = 17K, [allreduce] 46-90 4K-16383 recursive_doubling");
    assertThat(findings.noise()).isEmpty();
  }

  @Test
  void aBusyMachineGivesAWarningAndHardlyEverAWinner() {
    long falseWinners =
        IntStream.range(0, 20)
            .mapToObj(
                seed -> {
                  SimulatedJobs busy = new SimulatedJobs(seed, 120);
                  busy.scatter = 0.5;
                  busy.cpuShare = 0.4;
                  Findings findings = search(busy, Family.OPEN_MPI, 2, Map.of());
                  assertThat(findings.noise()).isPresent();
                  return findings.winners();
                })
            .filter(winners -> !winners.isEmpty())
            .count();
    assertThat(falseWinners).isLessThanOrEqualTo(2);
  }

  @Test
  void aGainThatHarmsOtherSizesOrExistsAtOneSizeOnlyIsNotKept() {
    machine.truth =
        (candidate, cell) -> {
          if (candidate.toString().contains("17K")) {
            return MIDDLE.contains(cell.bytes()) ? 0.5 : cell.bytes() == 2 << 20 ? 1.5 : 1;
          }
          return uses(candidate, DOUBLING, cell) && cell.bytes() == 6144 ? 0.3 : 1;
        };
    assertThat(search(machine, Family.OPEN_MPI, 2, Map.of()).winners())
        .isEqualTo(Candidate.NOTHING);
    assertThat(String.join("\n", machine.said))
        .contains("17K slows other sizes", "did not win again");
  }

  @Test
  void theRunnerUpGetsItsTurnWhenTheLeaderDoesHarm() {
    machine.truth =
        (candidate, cell) -> {
          boolean leader = candidate.toString().contains("17K");
          if (MIDDLE.contains(cell.bytes())) {
            return leader ? 0.3 : candidate.toString().contains("9K") ? 0.7 : 1;
          }
          return leader && cell.bytes() == 2 << 20 ? 1.5 : 1;
        };
    assertThat(search(machine, Family.OPEN_MPI, 2, Map.of()).winners())
        .hasToString("btl_vader_eager_limit = 9K");
  }

  @ParameterizedTest
  @CsvSource({"1.4, 0.05", "1.15, 0.005"})
  void whereCoresMoveAGainOnNearOnesIsKeptUnlessItCostsOnFarOnes(double cost, double scatter) {
    machine.scatter = scatter;
    machine.shareOnFarCores = 0.4;
    machine.truth =
        (candidate, cell) -> {
          boolean copiesTwice =
              candidate.toString().contains("single_copy") && cell.bytes() > 1 << 15;
          if (machine.onFarCores) {
            return cell.bytes() < 4096 ? 2 : copiesTwice ? cost : 1;
          }
          boolean eager = candidate.toString().contains("17K") && MIDDLE.contains(cell.bytes());
          return eager || copiesTwice ? 0.3 : 1;
        };

    Findings findings = search(machine, Family.OPEN_MPI, 2, Map.of());

    assertThat(findings.winners()).hasToString("btl_vader_eager_limit = 17K");
    assertThat(machine.said)
        .contains("Not kept: btl_vader_single_copy_mechanism = none slows other sizes");
  }

  @Test
  void aCrashingAlgorithmIsNamedAndThoseThatSharedItsJobStillRace() {
    machine.truth = SimulatedSearchTest::twoGains;
    machine.crashes = candidate -> uses(candidate, "pipeline", Cell.of(TunedCollective.BCAST, 8));
    assertThat(search(machine, Family.OPEN_MPI, 2, Map.of()).winners().rules())
        .extracting(Rule::algorithm)
        .containsExactly(DOUBLING);
    assertThat(machine.said)
        .filteredOn(line -> line.startsWith("Dropped"))
        .containsExactly("Dropped [bcast] 2 * pipeline segment=64K: it crashed");
  }

  @Test
  void withoutAPromiseNoUnsafeRuleIsTriedOrKeptHoweverFast() {
    Set<String> tried = new TreeSet<>();
    machine.truth =
        (candidate, cell) -> {
          candidate.rules().forEach(rule -> tried.add(rule.collective() + " " + rule.algorithm()));
          boolean small = cell.bytes() < 1024;
          return uses(candidate, small ? "binomial" : "linear_nb", cell) ? 0.5 : 1;
        };
    Target target = new Target(Family.OPEN_MPI, 5, 4, false, Map.of());
    List<TunedCollective> collectives =
        List.of(
            TunedCollective.ALLGATHER,
            TunedCollective.ALLREDUCE,
            TunedCollective.BCAST,
            TunedCollective.SCATTER);

    Findings findings =
        new Search(
                new Space(target, "shm", true, collectives),
                Candidate.NOTHING,
                machine,
                machine.budget)
            .run();

    assertThat(tried)
        .contains("allgather ring", "allreduce rabenseifner", "bcast binomial")
        .doesNotContain("allgather sparbit", "allgather two_proc", "allreduce ring")
        .doesNotContain("bcast pipeline", "bcast split_binary_tree", "bcast scatter_ring");
    assertThat(findings.winners().rules())
        .filteredOn(rule -> rule.collective() == TunedCollective.SCATTER)
        .extracting(Rule::bytes)
        .containsExactly(Range.ANY);
  }

  @Test
  void failingDefaultsEndTheSearch() {
    machine.crashes = _ -> true;
    assertThatThrownBy(() -> search(machine, Family.OPEN_MPI, 2, Map.of()))
        .hasMessage("with the tuning in force, the job crashed");
  }

  @Test
  void anInterruptKeepsWhatWonTwiceApartFromWhatWonOnce() {
    machine.truth = SimulatedSearchTest::twoGains;
    machine.interruptOn = "Kept";
    Findings findings = search(machine, Family.OPEN_MPI, 2, Map.of());
    assertThat(findings.winners()).hasToString("btl_vader_eager_limit = 17K");

    SimulatedJobs early = new SimulatedJobs(1, 200);
    early.truth = machine.truth;
    early.interruptOn = "Racing";
    findings = search(early, Family.OPEN_MPI, 2, Map.of());
    assertThat(findings.winners()).isEqualTo(Candidate.NOTHING);
    assertThat(findings.unconfirmed().toString()).contains("17K", DOUBLING);
  }

  @Test
  void triesNothingUnsafeAndNothingThatTheUserSet() {
    machine.crashes =
        c -> c.toString().matches(".*(eager|bcast\\]|allreduce\\] \\S+ \\* ring|two_proc).*");
    Map<String, String> user =
        Map.of("OMPI_MCA_btl_vader_eager_limit", "1", "OMPI_MCA_coll_tuned_bcast_algorithm", "1");
    search(machine, Family.OPEN_MPI, 4, user);
    assertThat(machine.said)
        .anyMatch(l -> l.startsWith("Trying algorithms"))
        .noneMatch(l -> l.startsWith("Dropped"));
  }

  @Test
  void mpichGetsOneAlgorithmForAllSizesAndIntelOneForEachSize() {
    machine.truth = (candidate, cell) -> uses(candidate, DOUBLING, cell) ? 0.6 : 1;
    assertThat(search(machine, Family.MPICH, 2, Map.of()).winners())
        .hasToString("[allreduce] 2 * recursive_doubling");

    SimulatedJobs intel = new SimulatedJobs(1, 200);
    intel.truth = SimulatedSearchTest::twoGains;
    List<Rule> rules = search(intel, Family.INTEL, 2, Map.of()).winners().rules();
    for (long bytes = 1; bytes < 1L << 40; bytes *= 2) {
      long size = bytes;
      assertThat(rules).filteredOn(rule -> rule.bytes().contains(size)).hasSize(1);
    }
  }

  @Property(tries = 15)
  void usesItsBudgetAndNoMore(@ForAll @IntRange(min = 1, max = 150) int seconds) {
    SimulatedJobs jobs = new SimulatedJobs(seconds, seconds);
    jobs.truth = SimulatedSearchTest::twoGains;
    search(jobs, Family.OPEN_MPI, 2, Map.of());
    assertThat(jobs.jobs).isBetween(Math.max(1, seconds - 12), seconds);
  }

  @Test
  void aSmallBudgetReachesTheAlgorithms() {
    SimulatedJobs jobs = new SimulatedJobs(1, 35);
    jobs.truth = SimulatedSearchTest::twoGains;

    Findings findings = search(jobs, Family.OPEN_MPI, 2, Map.of());

    assertThat(findings.winners().over(findings.unconfirmed()).toString())
        .contains("17K", DOUBLING);
    assertThat(jobs.said).noneMatch(line -> line.startsWith("No time"));
  }

  @Test
  void onlyAGainOverTheTuningInForceCountsAndItMayBeTheLibrarysOwnValue() {
    Candidate inForce =
        Candidate.of(
            TuningFiles.parse("format = 1\n[openmpi]\nranks = 2\nbtl_vader_eager_limit = 11K"));
    Target target = new Target(Family.OPEN_MPI, 4, 2, false, Map.of());
    Space space = new Space(target, "shm", true, List.of(TunedCollective.BCAST));
    machine.truth =
        (c, cell) -> c.toString().matches(".*limit = \\d.*") && cell.bytes() > 4096 ? 0.5 : 1;
    assertThat(new Search(space, inForce, machine, machine.budget).run().winners())
        .isEqualTo(Candidate.NOTHING);

    SimulatedJobs other = new SimulatedJobs(1, 200);
    other.truth = (c, cell) -> 1 / machine.truth.applyAsDouble(c, cell);
    Candidate winners = new Search(space, inForce, other, other.budget).run().winners();
    assertThat(winners.toString()).contains("btl_vader_eager_limit = default");
    assertThat(new MeasuredFile(space, "", Optional.empty()).of(winners.over(inForce)).transports())
        .isEmpty();
  }

  private static double twoGains(Candidate candidate, Cell cell) {
    if (!MIDDLE.contains(cell.bytes())) {
      return 1;
    }
    return (candidate.toString().contains("17K") ? 0.6 : 1)
        * (uses(candidate, DOUBLING, cell) ? 0.6 : 1);
  }

  private static Findings search(
      SimulatedJobs jobs, Family family, int ranks, Map<String, String> user) {
    Target target =
        new Target(family, 4, ranks, false, user).assuming(Set.of(Assumption.LIKE_DATATYPES));
    List<TunedCollective> collectives = List.of(TunedCollective.ALLREDUCE, TunedCollective.BCAST);
    return new Search(
            new Space(target, "shm", true, collectives), Candidate.NOTHING, jobs, jobs.budget)
        .run();
  }
}
