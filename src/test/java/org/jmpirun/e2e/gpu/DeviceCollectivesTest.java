package org.jmpirun.e2e.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jmpirun.bench.gpu.GpuChecks;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the checks of {@code bench/gpu} that PoCL can take, which means the host back end. */
@Alone
class DeviceCollectivesTest {
  private static final Path CHECKS_JAR = Project.HOME.resolve("bench/bench.jar");
  private static final List<Object> CHECKS = List.of("-cp", CHECKS_JAR, GpuChecks.class.getName());
  private static final List<String> FAULTS =
      List.of("disagreements", "swallowed-error", "churn", "frozen-rank");

  @Test
  void resultsAreRightInSharedMemory() {
    List<String> checks =
        List.of("library", "pointers", "events", "kernel-slices", "types", "sizes", "non-blocking");
    Command job =
        Command.jmpirun("-n", 4, "--ranks-per-gpu", 2, CHECKS, checks)
            .env("POCL_DEVICES", "pthread pthread");
    passes(job, "two_shot_shared_memory", checks);
  }

  @Test
  void faultsEndEveryRanksCallInSharedMemory() {
    passes(
        Command.jmpirun("-n", 3, "--ranks-per-gpu", 3, CHECKS, FAULTS),
        "two_shot_shared_memory",
        FAULTS);
  }

  @Test
  void resultsAreRightBetweenHosts() {
    List<String> checks = List.of("types", "sizes", "large", "non-blocking");
    passes(acrossHosts(checks), "two_shot_mpi", checks);
  }

  @Test
  @WholeRunOnly
  void faultsEndEveryRanksCallBetweenHosts() {
    passes(acrossHosts(FAULTS), "two_shot_mpi", FAULTS);
  }

  @Test
  void mpichServesToo() {
    List<String> checks = List.of("disagreements", "churn");
    passes(
        Command.jmpirun(
            "--mpi", MpiLibrary.MPICH_4.home(), "-n", 2, "--ranks-per-gpu", 2, CHECKS, checks),
        "two_shot_shared_memory",
        checks);
  }

  @Test
  void aDeadRankEndsTheJob() {
    Command.jmpirun("-n", 2, "--ranks-per-gpu", 2, CHECKS, "dead-rank").run().refused(9, "rank 1");
  }

  @Test
  void aBackEndThatCannotServeIsAnError() {
    Result result =
        Command.jmpirun("-n", 1, "--gpus-per-rank", 1, CHECKS)
            .env("JMPIRUN_GPU_BACKEND", "IPC")
            .run();
    assertThat(result.exited(1).err()).contains("the ipc back end can't serve", "through CUDA");
  }

  @Test
  void ranksOfDifferentReleasesAreRefused(@TempDir Path folder) throws IOException {
    Path other = Files.copy(Project.HOME.resolve("lib/jmpirun-gpu.jar"), folder.resolve("gpu.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(other)) {
      Files.writeString(jar.getPath("META-INF/MANIFEST.MF"), "Implementation-Version: 0.0.1\n");
    }
    String classPath =
        other + ":" + Project.HOME.resolve("lib/jmpirun-bindings.jar") + ":" + CHECKS_JAR;
    // Only a JVM that jmpirun can't see runs without this release's jars.
    String script = "unset JDK_JAVA_OPTIONS; exec \"$JAVA_HOME/bin/java\" -cp \"$0\" \"$1\"";
    List<Object> wrapped = List.of("sh", "-c", script, classPath, GpuChecks.class.getName());
    Result result =
        Command.jmpirun("--ranks-per-gpu", 2, "-n", 1, CHECKS, ":", "-n", 1, wrapped).run();
    assertThat(result.exited(1).err()).contains("different releases", "rank 1 has 0.0.1");
  }

  private static Command acrossHosts(List<String> checks) {
    // Neither host has more ranks than cores, so the library would not yield by itself.
    List<String> yielding = Yielding.options(MpiLibrary.OPEN_MPI_4);
    return Cluster.shared()
        .unpinned("--hosts", "a:2,b:1", "--ranks-per-gpu", 2, yielding, CHECKS, checks);
  }

  private static void passes(Command job, String algorithm, List<String> checks) {
    List<String> lines = job.within(Duration.ofMinutes(5)).run().succeeded().lines();
    assertThat(lines.getFirst()).isEqualTo("opencl: host " + algorithm);
    assertThat(lines).containsAll(checks.stream().map(check -> "passed " + check).toList());
  }
}
