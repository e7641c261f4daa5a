package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.command.CommandLines;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.run.JobHosts;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.HostSurveyor;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.Tuning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans keep to the cores and GPUs that a scheduler granted within each host. */
class GrantedPlansTest {
  /** Two sockets of four cores. Core n has CPUs n and n + 8. */
  private static final List<Cpu> CPUS =
      IntStream.range(0, 16)
          .mapToObj(t -> new Cpu(t / 2 + t % 2 * 8, t, t / 2, t / 2, t / 2, t / 8, t / 8, t / 8))
          .toList();

  private final Map<String, String> environment =
      new HashMap<>(Map.of("PATH", "/usr/bin:/bin", "XDG_CONFIG_HOME", "/none"));
  private Topology topology = new Topology(CPUS, IntStream.range(0, 16).boxed().toList(), true);
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"node1", "NODE1", "node1.site.test"})
  void gpusAreSharedHoweverTheHostIsSpelled(String name) {
    environment.put("SLURM_JOB_NODELIST", "node[1-2]");
    environment.put("SLURM_GPUS_PER_TASK", "1");
    assertThat(ranks("-H " + name + ":2"))
        .extracting(rank -> rank.environment().get("CUDA_VISIBLE_DEVICES"))
        .containsExactly("4", "5");
  }

  @Test
  void ranksArePinnedToGridEnginesCores() throws IOException {
    hostFile("a 2 all.q@a 0,3:1,1\r\nb 1 all.q@b 1,2\r\nB 1 long.q@b 1,3\r\n");
    assertThat(cpus("--bind-to core")).containsExactly("3,11", "5,13", "6,14", "7,15");
    assertThat(cpus("-H B.site.test:2")).containsExactly("6,14", "7,15");
  }

  @Test
  void unpinnedRanksStayWithinThemToo() throws IOException {
    hostFile("a 1 all.q@a 0,3:1,1\nb 1 all.q@b UNDEFINED\nc 1 all.q@c <NULL>\nd 1\n");
    assertThat(cpus("--bind-to none")).containsExactly("3,5,11,13", "", "", "");
    assertThat(cpus("-H a -n 5 --oversubscribe")).hasSize(5).containsOnly("3,5,11,13");
  }

  @Test
  void coresThatCannotBeFoundAreRefused() throws IOException {
    hostFile("a 1 all.q@a 0,0:1\n");
    assertThatThrownBy(() -> cpus("-n 1"))
        .hasMessageContainingAll("PE_HOSTFILE", "\"1\" is not a socket and a core");
    hostFile("a 1 all.q@a 2,0\n");
    assertThatThrownBy(() -> cpus("-n 1")).hasMessageStartingWith("a: none of the cores");
    topology = new Topology(CPUS, topology.allowedCpus(), false);
    assertThatThrownBy(() -> cpus("-n 1")).hasMessageContaining("Install hwloc 2");
  }

  private void hostFile(String text) throws IOException {
    environment.put("PE_HOSTFILE", Files.writeString(folder.resolve("hosts"), text).toString());
  }

  private List<String> cpus(String options) {
    return ranks(options).stream().map(rank -> Ranges.format(rank.cpus())).toList();
  }

  private List<RankPlan> ranks(String options) {
    List<Segment> programs = CommandLines.jmpirun(options + " --provider native true").segments();
    Settings settings =
        Settings.read(programs.getFirst().options(), environment, Installation.current());
    LaunchRequest request = Requests.of(settings, JobHosts.allocation(settings), programs, _ -> {});
    HostSurvey s = HostSurveyor.survey(request.survey(), Path.of("/job"));
    HostSurvey survey =
        new HostSurvey(
            s.jobFolder(),
            s.cpu(),
            topology,
            s.memoryBytes(),
            s.addressSpaceBytes(),
            s.mpi(),
            s.fabric(),
            s.jvm(),
            s.rankJars(),
            s.programs(),
            s.unseenFiles(),
            Map.of("CUDA_VISIBLE_DEVICES", "4,5"),
            s.gpus(),
            s.inventory());
    JobLayout layout =
        Planner.layOut(request, request.allocation().hosts().stream().map(_ -> survey).toList());
    Tuning tuning =
        Tuning.decide(request.tuning(), layout.tuningJob(), new DiskStore(Installation.current()));
    return Planner.plan(layout, tuning).hosts().stream().flatMap(h -> h.ranks().stream()).toList();
  }
}
