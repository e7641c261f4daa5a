package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected orders are those of MPICH's mpiexec and Open MPI's mpirun. */
class HostOrderTest {
  @ParameterizedTest
  @CsvSource({
    "a b a b, 4, abab, aabb",
    "a:2 b, 5, aabaa, aabbb",
    "a:2 b:1 a:1, 4, aaba, aaab",
    "a:2 b:1 a:1, 3, aab, aaa",
    "c:0 a:1 b:1 a:1, 3, aba, aab"
  })
  void hydraFollowsTheListAndOpenMpiAddsUpItsHosts(
      String list, int ranks, String hydra, String openMpi, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("hosts"), list.replace(' ', '\n'));
    Allocation allocation =
        Allocations.resolve(new HostOptions(List.of(), List.of(), Optional.of(file)), Map.of());
    assertThat(hosts(allocation, ranks, LauncherStyle.MPICH)).isEqualTo(hydra);
    assertThat(hosts(allocation, ranks, LauncherStyle.OPEN_MPI_5)).isEqualTo(openMpi);
  }

  @ParameterizedTest
  @CsvSource({"MPICH, abaa", "INTEL, aaab"})
  void aBareListKeepsToTheSlotsThatTheSchedulerGranted(LauncherStyle style, String hosts) {
    Allocation allocation =
        Allocations.resolve(
            new HostOptions(List.of("a,b"), List.of(), Optional.empty()),
            Map.of("LSB_JOBID", "1", "LSB_MCPU_HOSTS", "a 3 b 1"));
    assertThat(hosts(allocation, 4, style)).isEqualTo(hosts);
  }

  /** The hosts have four cores. No ranks stands for no -n. */
  @ParameterizedTest
  @CsvSource({
    "INTEL, HOSTS, 5, aaaab",
    "INTEL, HOST_FILE, 10, aaaabbbbaa",
    "INTEL, MACHINE_FILE, 3, aba",
    "INTEL, MACHINE_FILE, 0, ab",
    "INTEL, HOSTS, 0, aaaabbbb",
    "MPICH, HOSTS, 0, ab",
    "MPICH, HOST_FILE, 3, aba",
    "OPEN_MPI_4, HOST_FILE, 5, aaaab",
    "OPEN_MPI_5, MACHINE_FILE, 2, aa"
  })
  void hostsWithoutCountsTakeWhatTheirLauncherGivesThem(
      LauncherStyle style, HostListSpelling spelling, int ranks, String hosts) {
    Allocation allocation =
        Allocations.resolve(new HostOptions(List.of("a,b"), List.of(), Optional.empty()), Map.of());
    assertThat(hosts(allocation, ranks, style, spelling)).isEqualTo(hosts);
  }

  private static String hosts(Allocation allocation, int ranks, LauncherStyle style) {
    return hosts(allocation, ranks, style, HostListSpelling.HOSTS);
  }

  private static String hosts(
      Allocation allocation, int ranks, LauncherStyle style, HostListSpelling spelling) {
    OptionalInt none = OptionalInt.empty();
    PlacementRequest request =
        new PlacementRequest(
            List.of(ranks == 0 ? none : OptionalInt.of(ranks)),
            none,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            spelling,
            Optional.empty(),
            CpuRequest.NONE,
            none,
            false,
            false,
            false,
            Map.of());
    RankMap world = Placer.of(request).place(allocation, List.of(Job.SMT, Job.SMT), style).world();
    return IntStream.of(world.hostOfRank())
        .mapToObj(world.hosts()::get)
        .collect(Collectors.joining());
  }
}
