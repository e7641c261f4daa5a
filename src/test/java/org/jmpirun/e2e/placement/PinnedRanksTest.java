package org.jmpirun.e2e.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Sysroot;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.PlannedRank;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SavedTopology;
import org.jmpirun.launcher.topology.TopologySurveyor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PinnedRanksTest {
  private static final List<String> PRINT_CPUS =
      List.of(
          "sh", "-c", "echo $JMPIRUN_RANK $(grep Cpus_allowed_list /proc/self/status | cut -f2)");

  @TempDir Path folder;

  @Test
  void ranksRunOnTheCpusThatAVariableNames() {
    List<Integer> cpus = twoCpus();

    Result result =
        jmpirun("-n", 2, "--hardware-threads", PRINT_CPUS)
            .env("I_MPI_PIN_PROCESSOR_LIST", cpus.get(1) + "," + cpus.get(0))
            .run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("0 " + cpus.get(1), "1 " + cpus.get(0));
  }

  @Test
  void tasksetNarrowsTheSlotsEvenWhenTheTopologyIsCached() {
    int cpu = twoCpus().get(1);
    jmpirun("-n", 1, "true").env("XDG_CACHE_HOME", folder).run().succeeded();

    Result result =
        jmpirun(PRINT_CPUS).env("XDG_CACHE_HOME", folder).under("taskset", "-c", cpu).run();

    assertThat(result.succeeded().lines()).containsExactly("0 " + cpu);
  }

  @Test
  void aCpusetOfFirstThreadsGivesEachRankACore() {
    SavedTopology.in(folder, "core:4 pu:2").file("proc/self/status", "Cpus_allowed_list:\t0,2,4,6");

    assertThat(cpus(dryRun("-n", 4)))
        .containsExactly(List.of(0), List.of(2), List.of(4), List.of(6));
  }

  @Test
  void cpusOutsideAContainersCpusetAreNotSlots() {
    SavedTopology.in(folder, "core:4 pu:1").file("proc/self/status", "Cpus_allowed_list:\t1,3");

    assertThat(cpus(dryRun("-n", 2))).containsExactly(List.of(1), List.of(3));
    assertThat(dryRun("-n", 4).run().succeeded().err()).contains("4 ranks on 2 slots", "unpinned");
  }

  @Test
  void lsfsAffinityFilePinsRanksWhateverItsMemoryColumns() throws IOException {
    assertThat(cpus(underLsf("localhost 0,1 0 2\nlocalhost 4,5 1 2\n")))
        .containsExactly(List.of(0, 1), List.of(4, 5));
  }

  @Test
  void anEmptyAffinityFileAsksForNothing() throws IOException {
    assertThat(cpus(underLsf(""))).containsExactly(List.of(0, 1, 2), List.of(3, 4, 5));
  }

  @Test
  void anLsfCpuThatTheHostLacksIsNamed() throws IOException {
    underLsf("localhost 0,999\nlocalhost 1\n").run().refused(2, "localhost", "CPU 999", "0-5");
  }

  @Test
  void anAllocationIsOversubscribedOnlyOnRequest() {
    Map<String, String> lsf = Map.of("LSB_JOBID", "1", "LSB_MCPU_HOSTS", "localhost 1");

    jmpirun("-n", 2, "true").env(lsf).run().refused(125, "2 ranks on 1 slot", "--oversubscribe");
    jmpirun("-n", 2, "--oversubscribe", "true").env(lsf).run().succeeded();
  }

  @Test
  void aHybridJobWithTooManyThreadsIsWarned() {
    SavedTopology.in(folder, "core:4 pu:1");

    assertThat(dryRun("-n", 2, "-x", "OMP_NUM_THREADS=4").run().succeeded().err())
        .contains("OMP_NUM_THREADS is 4, but a rank has 2 CPUs");
  }

  private List<Integer> twoCpus() {
    List<Integer> cpus =
        TopologySurveyor.survey(Sysroot.LIVE, Map.of("XDG_CACHE_HOME", folder + "/own"))
            .allowedCpus();
    assumeTrue(cpus.size() >= 2, "this host has a single CPU");
    return cpus;
  }

  private Command underLsf(String affinity) throws IOException {
    SavedTopology.in(folder, "core:6 pu:1");
    return dryRun()
        .env("LSB_JOBID", 1)
        .env("LSB_MCPU_HOSTS", "localhost 2")
        .env("LSB_AFFINITY_HOSTFILE", Files.writeString(folder.resolve("affinity"), affinity));
  }

  private Command dryRun(Object... options) {
    return jmpirun(List.of(options), "--json", "true").env("JMPIRUN_SYSROOT", folder);
  }

  private static List<List<Integer>> cpus(Command dryRun) {
    return PlannedRank.of(dryRun).stream().map(PlannedRank::cpus).toList();
  }
}
