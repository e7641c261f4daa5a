package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An ordinary user's jobs inside real Slurm allocations. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlurmTest {
  /** A busy test machine starts JVMs slowly. */
  private static final List<Object> JMPIRUN =
      List.of(Project.bin("jmpirun"), "--connect-timeout", "60s");

  private final SlurmCluster slurm = new SlurmCluster();

  SlurmTest() throws IOException {}

  @AfterEach
  void nothingIsLeft() {
    slurm.cluster().assertNothingLeft();
  }

  @AfterAll
  void stopSlurm() throws IOException {
    slurm.close();
  }

  @Test
  void theExampleGivesTheSameAnswerFromALoginHost() {
    Result result = alice("salloc", "-N2", "-n3", JMPIRUN, "--debug", 10, Example.WORDS).run();

    Example.assertSameAnswerAsOnOneHost(result, 3);
    assertThat(result.out()).contains("bootstrap: slurm");
  }

  /** CI tries the first few; a whole run tries all. */
  static List<String> requests() {
    List<String> all =
        """
        -N2 -n4 --gpus-per-task=1 -m cyclic
        -N2 -n4 --gpus=4
        -N1 -n1 -c2 --gres=gpu:1 : -N1 -n2 --gpus-per-task=1
        -N3 -n5 --gpus=5 --mem=500
        -N2 -n4 --gpus-per-task=1
        -N1 -n2 --gpus-per-task=1
        -N3 -n5 --gpus-per-task=1
        -N2 -n2 -c2 --gpus-per-task=2
        -N2 -n3 --gpus=3
        -N2 -n4 --gpus-per-node=2 --mem-per-cpu=300
        -N2 -n2 --gpus-per-socket=1 --sockets-per-node=1
        -N2 --gpus=2 --ntasks-per-gpu=2
        -N2 -n2 --gpus-per-node=1 --cpus-per-gpu=2 --mem-per-gpu=300
        -N2 -n3 --gres=gpu:2 --gpu-bind=map_gpu:1,0
        -N2 -n4 --gres=gpu:2 --gpu-bind=mask_gpu:0x3,2
        -N2 -n4 --gres=gpu:2 --gpu-bind=single:2
        -N2 -n4 --gres=gpu:2 --gpu-bind=closest
        -N1 -n1 : -N1 -n2
        -N1 -n1 -c2 : -N2 -n3 --gpus-per-task=1 -m cyclic
        -n2 -c2
        -N2 -n2 --exclusive --mem=0
        -N2 --ntasks-per-node=2
        -N3 -n5 -m cyclic
        -N2 -n2 --gpus-per-task=1 --gpu-bind=none
        -N2 -n2 --gpus-per-task=1 --exclusive
        -N2 -n4 -m cyclic
        -N2 -n7 --overcommit -m plane=3
        """
            .lines()
            .toList();
    return Sample.WHOLE ? all : all.subList(0, 3);
  }

  @ParameterizedTest
  @MethodSource("requests")
  void ranksGetTheHostsGpusCpusAndMemoryThatSrunGivesTasks(String request) {
    List<String> lines =
        batch(
            request,
            """
            srun ${SLURM_HET_SIZE:+--het-group=0-1} sh -c "$probe" srun
            jmpirun sh -c "$probe" jmpirun
            """);

    assertBothPrintedTheSame(lines);
    assertThat(lines).noneMatch(line -> line.endsWith("mem="));
  }

  @Test
  @WholeRunOnly
  void onSharedNodesRanksGetTheSameCpuAndGpuAsTasks() {
    List<String> half = List.of("-N2", "-n2", "--gpus-per-task=1", "--nodelist=a,b");
    try (Running other = alice("srun", half, "sh", "-c", "echo started; exec sleep 600").start()) {
      other.until("the other job", () -> other.out().lines().count() == 2);

      List<String> lines =
          batch(
              String.join(" ", half),
              """
              probe='echo $0 $(hostname) $CUDA_VISIBLE_DEVICES $(taskset -cp $$ | cut -d: -f2)'
              srun sh -c "$probe" srun
              jmpirun --bind-to none sh -c "$probe" jmpirun
              """);

      alice("scancel", "--user=alice").run().succeeded();
      other.await();
      assertBothPrintedTheSame(lines);
      assertThat(lines)
          .as("the second GPU, and one CPU")
          .allMatch(l -> l.matches("\\w+ [ab] 1 \\d+"));
    }
  }

  @Test
  @WholeRunOnly
  void nodesWithoutJmpirunRunTheHeadsCopyWithTheirGpus() {
    List<String> jmpirun = PrivateInstallation.on(slurm.cluster().head(), "own").jmpirun();
    String rank = "echo $(hostname) $CUDA_VISIBLE_DEVICES";

    Result result =
        alice("salloc", "-Q", "-N2", "-n4", "--gpus-per-task=1", jmpirun, "sh", "-c", rank).run();

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("a 0", "a 1", "b 0", "b 1");
    assertThat(result.err()).isEmpty();
  }

  /** On Slingshot, only the tasks of one step share credentials for the network. */
  @Test
  void allRanksAreInOneStepAndTheOptionThatSlurmSetsForHydraMisleadsNoBootstrap() {
    List<String> lines =
        batch(
            "-N2 -n2",
            """
            export I_MPI_HYDRA_BOOTSTRAP=slurm I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS=--external-launcher
            jmpirun --mca plm_rsh_args -x sh -c 'echo $(hostname) in step $SLURM_STEP_ID'
            jmpirun --bootstrap ssh -H b hostname
            """);

    assertThat(lines).containsExactlyInAnyOrder("a in step 0", "b in step 0", "b");
  }

  @Test
  void aFailedRanksCodeComesBackWithNoNoiseFromSlurm() {
    Result result = alice("salloc", "-Q", "-N2", JMPIRUN, "sh", "-c", "exit 7").run();
    assertThat(result.exited(7).err()).doesNotContain("srun");
  }

  @Test
  void aCancelledJobLeavesNothing() {
    String rank = "echo started; exec sleep 600";
    try (Running job = alice("salloc", "-N2", "-n2", JMPIRUN, "sh", "-c", rank).start()) {
      job.until("both ranks", () -> job.out().lines().count() == 2);

      alice("scancel", "--user=alice").run().succeeded();

      assertThat(job.await().code()).isNotZero();
    }
  }

  /**
   * Runs the commands as a batch script, which has jmpirun and the probe, and returns its output.
   */
  private List<String> batch(String request, String commands) {
    String script =
        """
        #!/bin/bash
        jmpirun() { '%s' --connect-timeout 60s "$@"; }
        probe='echo $0 ${JMPIRUN_RANK:-$SLURM_PROCID} $(hostname) gpus=$CUDA_VISIBLE_DEVICES \\
          cpus=$(nproc) $([ "$SLURM_HET_SIZE" ] || [ $SLURM_NNODES = 1 ] || sh step_memory)'
        cat >step_memory <<'END'
        scontrol -o show step $SLURM_JOB_ID | grep "^StepId=$SLURM_JOB_ID.$SLURM_STEP_ID[ +]" |
          grep -o "mem=[0-9]*" | awk -F= '{sum += $2} END {print "mem=" sum}'
        END
        %s
        echo end
        """
            .formatted(Project.bin("jmpirun"), commands);
    // sbatch --wait polls at ever longer intervals.
    String submit =
        "rm -f out; sbatch -Q -o out \"$@\" || exit;"
            + " until grep -qsx end out; do sleep 0.1; done; grep -vx end out";
    return alice("sh", "-c", submit, "sh", List.of(request.split(" ", -1)))
        .stdin(script)
        .run()
        .succeeded()
        .lines();
  }

  private static void assertBothPrintedTheSame(List<String> lines) {
    assertThat(printedBy("srun", lines)).as("%s", lines).hasSizeGreaterThan(1);
    assertThat(printedBy("jmpirun", lines))
        .as("%s", lines)
        .containsExactlyInAnyOrderElementsOf(printedBy("srun", lines));
  }

  private static List<String> printedBy(String launcher, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(launcher + " "))
        .map(line -> line.substring(launcher.length()))
        .toList();
  }

  private Command alice(Object... words) {
    return slurm.command("head", "alice", words);
  }
}
