package org.jmpirun.launcher.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.hosts.ThisHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that are larger, or of a later Slurm, than the end-to-end tests can have. */
class SlurmVariablesTest {
  @Property(seed = "14", tries = 200)
  void planesGiveEachNodeItsTasksAndNoneRunsAhead(
      @ForAll @Size(min = 2, max = 6) List<@IntRange(min = 1, max = 9) Integer> tasks,
      @ForAll @IntRange(min = 1, max = 4) int size) {
    Allocation allocation =
        resolve(
            job(
                "SLURM_JOB_NODELIST=n[1-%d] SLURM_TASKS_PER_NODE=%s SLURM_DISTRIBUTION=plane SLURM_DIST_PLANESIZE=%d"
                    .formatted(
                        tasks.size(),
                        tasks.stream().map(String::valueOf).collect(Collectors.joining(",")),
                        size)));

    // A node's task number t is dealt in round t / size, and within a round the nodes go in order.
    List<Integer> expected =
        IntStream.range(0, 9)
            .flatMap(
                round ->
                    IntStream.range(0, tasks.size())
                        .flatMap(
                            node ->
                                IntStream.range(0, tasks.get(node))
                                    .filter(task -> task / size == round)
                                    .map(_ -> node)))
            .boxed()
            .toList();
    boolean inBlocks = expected.equals(expected.stream().sorted().toList());
    assertThat(allocation.rankOrder()).isEqualTo(inBlocks ? List.of() : expected);
  }

  @Property(seed = "14", tries = 200)
  void gpusPerTaskLeaveNoneUnusedAndNoneShared(
      @ForAll @IntRange(min = 1, max = 8) int tasks, @ForAll @IntRange(min = 1, max = 4) int each) {
    List<String> granted = IntStream.range(0, tasks * each).mapToObj(i -> "GPU-" + i).toList();
    GpuBinding binding = binding("SLURM_GPUS_PER_TASK=a100:" + each);

    List<List<String>> shares =
        IntStream.range(0, tasks).mapToObj(task -> binding.share(task, granted)).toList();

    assertThat(shares).allMatch(share -> share.size() == each);
    assertThat(shares.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(granted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SLURM_TRES_PER_TASK=cpu=4,gres/gpu=2                     | 4,5 6,7 4,5
          SLURM_TRES_PER_TASK=gres/gpu:a100:1                      | 4 5 6
          SLURM_TRES_BIND=gres/gpu:verbose,single:2+gres/nic:none  | 4 4 5
          SLURM_GPU_BIND=map_gpu:7*2,5 SLURM_GPUS_PER_TASK=1       | 7 7 5
          SLURM_GPU_BIND=mask_gpu:0x30,c0,1                        | 4,5 6,7 4
          """)
  void threeTasksShareGpusFourToSeven(String variables, String shares) {
    GpuBinding binding = binding(variables);
    assertThat(
            IntStream.range(0, 3)
                .mapToObj(
                    task -> String.join(",", binding.share(task, List.of("4", "5", "6", "7")))))
        .containsExactly(shares.split(" ", -1));
  }

  @Test
  void aBadBindingIsNamed() {
    assertThatThrownBy(() -> binding("SLURM_GPU_BIND=map_gpu:0*999999999"))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("SLURM_GPU_BIND", "more than 4096");
  }

  @Test
  void anArbitraryDistributionFollowsItsList() {
    Allocation allocation =
        resolve(
            job(
                "SLURM_JOB_NODELIST=a,b SLURM_DISTRIBUTION=arbitrary SLURM_ARBITRARY_NODELIST=b,a*2,b"));
    assertThat(allocation.rankOrder().stream().map(host -> allocation.hosts().get(host).name()))
        .containsExactly("b", "a", "a", "b");
  }

  @Test
  void gpusOfSeveralTypesAddUpAndThoseAskedForByNodeAreLeftToSlurm() {
    String description =
        """
        JobId=7 HetJobId=7 HetJobOffset=0
             Nodes=n[1-2] CPU_IDs=0-3 Mem=800 GRES=gpu:a100:2(IDX:0-1),gpu:t4:1(IDX:2),nvme:9(CNT:9)
           TresPerTask=cpu=2,gres/gpu=1
        JobId=8 HetJobId=7 HetJobOffset=1
             Nodes=m CPU_IDs=0 Mem=800 GRES=gpu:4(IDX:0-3)
           TresPerNode=gres:gpu:4
        """;
    assertThat(Srun.gpusByNode(description)).isEqualTo(Map.of("n1", 3, "n2", 3));
  }

  @Test
  void whatSlurmSetsForOtherLaunchersIsNotTheUsers() {
    Map<String, String> job =
        job(
            "SLURM_JOB_NODELIST=a HYDRA_LAUNCHER=ssh HYDRA_BOOTSTRAP=slurm"
                + " HYDRA_LAUNCHER_EXTRA_ARGS=--external-launcher");
    assertThat(Scheduler.usersOwn(job)).containsOnlyKeys("SLURM_JOB_NODELIST", "HYDRA_LAUNCHER");
  }

  @Test
  void aMaskOrAQueueBelongsToTheHostOnlyInsideAJob() {
    String variables = "CUDA_VISIBLE_DEVICES=1 QUEUE=x SLINGSHOT_VNIS=9";
    assertThat(HostVariables.in(job(variables))).isEmpty();
    assertThat(HostVariables.in(job(variables + " SLURM_NODELIST=a")))
        .containsExactlyInAnyOrder("CUDA_VISIBLE_DEVICES", "SLINGSHOT_VNIS");
  }

  private static GpuBinding binding(String variables) {
    return Objects.requireNonNull(
        new Slurm().gpuBindings(job("SLURM_JOB_NODELIST=a " + variables)).get("a"));
  }

  private static Allocation resolve(Map<String, String> job) {
    return new Allocations(job, new ThisHost("head")).resolve(HostOptions.NONE);
  }

  private static Map<String, String> job(String assignments) {
    Map<String, String> variables = new HashMap<>();
    for (String assignment : assignments.split(" ", -1)) {
      variables.put(assignment.split("=", 2)[0], assignment.split("=", 2)[1]);
    }
    return Collections.unmodifiableMap(variables);
  }
}
