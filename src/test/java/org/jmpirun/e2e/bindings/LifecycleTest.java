package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.jmpirun.e2e.bindings.ranks.Scenario;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.SampledLibraries;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a process starts, ends and lives with the JVM. */
class LifecycleTest {
  private static final MpiLibrary DEFAULT = MpiLibrary.OPEN_MPI_4;

  @ParameterizedTest
  @SampledLibraries
  void withoutALauncherTheJvmKeepsItsSignalsAndCallsOutOfTurnAreRefused(MpiLibrary library) {
    // With the variable set, UCX takes the signals, and only putting the handlers back saves the
    // JVM.
    passes(
        Jobs.alone(library, Scenario.class, "lifetime").env("UCX_ERROR_SIGNALS", "SIGSEGV,SIGFPE"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "G1", "Z", "Shenandoah"})
  void aBlockedCallDoesNotHoldUpTheCollector(String collector) {
    passes(scenario("collectWhileBlocked", "-J-XX:+Use" + collector + "GC"));
  }

  @Test
  void initAdoptsAnMpiThatNativeCodeStarted() {
    String classPath = Project.TEST_CLASSES + ":" + Project.HOME.resolve("lib/jmpirun-base.jar");
    passes(
        Command.jmpirun(
            "--mpi", DEFAULT.home(), "-n", 1, "-cp", classPath, Scenario.class.getName(), "adopt"));
  }

  @Test
  void steadyBlockingCallsMakeNoGarbage() {
    passes(scenario("makeNoGarbage"));
  }

  @Test
  @WholeRunOnly
  void messagesAndWindowsPassTwoGigabytes() {
    assumeTrue(
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize()
            > 10L << 30,
        "needs 7 GB of memory");
    // Open MPI 4 makes no window for a lone rank under THREAD_MULTIPLE.
    String library = MpiLibrary.OPEN_MPI_5.home().toString();
    passes(
        scenario("passTwoGigabytes", "-J-Xmx4g", "--mpi", library).within(Duration.ofMinutes(6)));
  }

  @Test
  void aNonCommutativeOperationIsRefusedWhereTuningAssumesThereIsNone() {
    passes(
        Jobs.alone(MpiLibrary.MPICH_4, Scenario.class, "refuseNonCommutative")
            .env("JMPIRUN_ASSUME_COMMUTATIVE", "/site/tuning.dat"));
  }

  @Test
  void abortGivesTheJobItsCode() {
    assertThat(scenario("abort").run().exited(42).out()).doesNotContain("passed");
  }

  @Test
  void nothingRunsAfterAnAbortThatTheLibraryReturnsFrom() {
    Command job =
        Command.jmpirun(
            "--mpi", MpiLibrary.MPICH_5.home(), "-n", 2, Project.program(Scenario.class), "abort");
    assertThat(job.run().exited(42).out()).doesNotContain("went on");
  }

  private static Command scenario(String name, String... options) {
    return Command.jmpirun(
        "--mpi", DEFAULT.home(), "-n", 1, List.of(options), Project.program(Scenario.class), name);
  }

  private static void passes(Command command) {
    assertThat(command.run().succeeded().lines()).containsExactly("passed");
  }
}
