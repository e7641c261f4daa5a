package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.command.CommandLines;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.run.JobHosts;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.HostSurveyor;
import org.jmpirun.launcher.survey.ProgramSurvey;
import org.jmpirun.providers.mpi.MpiLookup;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.Tuning;
import org.junit.jupiter.api.Test;

/** Plans for clusters of copies of this host. */
class PlannerTest {
  private static final Map<String, String> USER =
      Map.of("PATH", "/usr/bin:/bin", "XDG_CONFIG_HOME", "/none", "MINE", "x", "DISPLAY", ":0");
  private static final String TWO_PROGRAMS = " --provider native -n %d true : -n %d java Main";

  @Property(tries = 40)
  void everyRankIsPlannedOnceOnItsHostWithItsProgram(
      @ForAll @IntRange(min = 1, max = 5) int hosts,
      @ForAll @IntRange(min = 1, max = 20) int first,
      @ForAll @IntRange(min = 1, max = 20) int second,
      @ForAll boolean cyclic) {
    String where = "--hosts n[1-" + hosts + "]" + (cyclic ? " --map-by node" : "");
    LaunchPlan plan = plan(where + TWO_PROGRAMS.formatted(first, second), survey -> survey);
    int[] hostOfRank = plan.world().hostOfRank();
    List<Integer> ranks = new ArrayList<>();
    for (HostPlan host : plan.hosts()) {
      for (RankPlan rank : host.ranks()) {
        ranks.add(rank.rank());
        assertThat(hostOfRank[rank.rank()]).isEqualTo(host.host());
        assertThat(rank.program()).isEqualTo(rank.rank() < first ? 0 : 1);
      }
    }
    assertThat(ranks)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, first + second).boxed().toList());
  }

  @Test
  void theUsersVariablesTravelButNotThoseOfOneLogin() {
    HostPlan host = plan("-n 1 true", survey -> survey).hosts().getFirst();
    assertThat(host.environment()).containsEntry("MINE", "x").doesNotContainKey("DISPLAY");
    assertThat(host.unset()).doesNotContain("MINE", "DISPLAY");
  }

  @Test
  void forwardingCanBeTurnedOff() {
    HostPlan host =
        plan("--forward-env none -x A=b -n 1 true", survey -> survey).hosts().getFirst();
    assertThat(host.environment()).containsEntry("A", "b").doesNotContainKey("MINE");
    assertThat(host.unset()).contains("MINE");
  }

  @Test
  void aListOfVariablesMayHaveBlanks() {
    assertThat(EnvironmentForwarding.select("MINE, DISPLAY", USER, Map.of()))
        .containsOnlyKeys("MINE", "DISPLAY");
  }

  @Test
  void aHostsJavaRanksShareItsMemory() {
    ProgramPlan java =
        plan("-n 5 java Main", survey -> survey).hosts().getFirst().programs().getFirst();
    assertThat(java.arguments()).contains("-XX:MaxRAMPercentage=15.0");
  }

  @Test
  void javaNeedsAnMpiLibraryAndOtherProgramsDoNot() {
    UnaryOperator<HostSurvey> noMpi =
        s ->
            with(
                s,
                new MpiLookup(Optional.empty(), false, "no MPI", List.of(), Optional.empty()),
                s.programs());
    assertThat(plan("-n 1 true", noMpi).hosts().getFirst().wireup().pmixRequired()).isFalse();
    assertThatThrownBy(() -> plan("--hosts a,b -n 2 java Main", noMpi))
        .hasMessage("a, b: no MPI")
        .hasFieldOrPropertyWithValue("exitCode", 125);
  }

  @Test
  void aProgramIsNeededOnlyWhereItRuns() {
    UnaryOperator<HostSurvey> lacksFirst =
        s ->
            with(
                s,
                s.mpi(),
                List.of(new ProgramSurvey.Unusable(127, "missing"), s.programs().getLast()));
    assertThatThrownBy(() -> plan("-H a,b,c" + TWO_PROGRAMS.formatted(2, 1), lacksFirst))
        .hasMessage("a, b: missing");
  }

  private static LaunchPlan plan(String line, UnaryOperator<HostSurvey> change) {
    List<Segment> programs = CommandLines.jmpirun(line).segments();
    Settings settings = Settings.read(programs.getFirst().options(), USER, Installation.current());
    LaunchRequest request = Requests.of(settings, JobHosts.allocation(settings), programs, _ -> {});
    HostSurvey survey = change.apply(HostSurveyor.survey(request.survey(), Path.of("/job")));
    List<HostSurvey> surveys = request.allocation().hosts().stream().map(_ -> survey).toList();
    JobLayout layout = Planner.layOut(request, surveys);
    Tuning tuning =
        Tuning.decide(request.tuning(), layout.tuningJob(), new DiskStore(Installation.current()));
    return Planner.plan(layout, tuning);
  }

  private static HostSurvey with(HostSurvey s, MpiLookup mpi, List<ProgramSurvey> programs) {
    return new HostSurvey(
        s.jobFolder(),
        s.cpu(),
        s.topology(),
        s.memoryBytes(),
        s.addressSpaceBytes(),
        mpi,
        s.fabric(),
        s.jvm(),
        s.rankJars(),
        programs,
        s.unseenFiles(),
        s.deviceMasks(),
        s.gpus(),
        s.inventory());
  }
}
