package org.jmpirun.e2e.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.examples.training.Training;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@Alone
class TrainingTest {
  private static final List<Object> PROGRAM =
      List.of("-cp", Project.APP_JAR, Training.class.getName());
  private static final List<Object> KERNELS =
      List.of("--kernel", Project.HOME.resolve("examples/kernels"));

  private static String cpuLoss;

  @BeforeAll
  static void trainOnTheCpu() {
    List<String> lines = Command.jmpirun("-n", 1, PROGRAM).run().succeeded().lines();
    assertThat(lines.getFirst()).endsWith("on the CPU");
    cpuLoss = lines.getLast();
    // Always answering 0 would lose 0.5, and the best straight line 0.196.
    assertThat(Double.parseDouble(cpuLoss.replaceAll(".* ", ""))).isLessThan(0.15);
  }

  @Test
  void twoDevicesReachTheCpusLoss() {
    reachesTheCpusLoss(
        Command.jmpirun("-n", 2, "--gpus-per-rank", 1, KERNELS, PROGRAM)
            .env("POCL_DEVICES", "pthread pthread"));
  }

  @Test
  void twoHostsReachTheCpusLoss() {
    reachesTheCpusLoss(
        Cluster.shared().unpinned("--hosts", "a:2,b:1", "--ranks-per-gpu", 2, KERNELS, PROGRAM));
  }

  private static void reachesTheCpusLoss(Command job) {
    List<String> lines = job.run().succeeded().lines();
    assertThat(lines.getFirst()).endsWith("through opencl");
    assertThat(lines.getLast()).isEqualTo(cpuLoss);
  }
}
