package org.jmpirun.launcher.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which of the head's variables a scheduler's program gets. */
class TaskLauncherTest {
  private static final String OF_ANY_HOST =
      "SLINGSHOT_VNIS CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES NVIDIA_VISIBLE_DEVICES";

  @Test
  void srunGetsTheJobButNotTheHeadsDevices() {
    assertGets(
        new Srun(),
        "SLURM_JOB_ID SLURM_JOB_NODELIST SLURM_STEPMGR SLURM_STEP_GRES SLURM_NETWORK TMPDIR",
        "SLURM_JOB_GPUS SLURM_STEP_GPUS SLURMD_NODENAME SLURM_GPUS_PER_TASK");
  }

  @Test
  void fluxKeepsOnlyItsBrokersAddressEvenInsideSlurm() {
    assertGets(
        new Flux(),
        "FLUX_URI SLURM_JOB_NODELIST",
        "FLUX_JOB_TMPDIR FLUX_TASK_RANK FLUX_TASK_LOCAL_ID TMPDIR SLURM_JOB_GPUS");
  }

  @Test
  void pbsKeepsWhatItsTmLibraryReads() {
    assertGets(
        new Pbs(),
        "PBS_NODEFILE PBS_JOBID PBS_NODENUM PBS_TASKNUM PBS_MOMPORT",
        "ZE_AFFINITY_MASK");
  }

  @Test
  void blaunchGetsNoTasksMaskOrCpus() {
    assertGets(new Lsf(), "LSB_JOBID LSB_HOSTS", "CUDA_VISIBLE_DEVICES2 LSB_BIND_CPU_LIST");
  }

  private static void assertGets(TaskLauncher.WithCallback launcher, String kept, String dropped) {
    Map<String, String> job = new HashMap<>();
    List.of(String.join(" ", kept, dropped, OF_ANY_HOST).split(" ")).forEach(n -> job.put(n, "1"));
    assertThat(launcher.environment(job)).containsOnlyKeys(kept.split(" "));
  }
}
