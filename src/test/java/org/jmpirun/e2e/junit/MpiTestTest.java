package org.jmpirun.e2e.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.TestExecutionResult.Status.ABORTED;
import static org.junit.platform.engine.TestExecutionResult.Status.SUCCESSFUL;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;

/** Has JUnit run {@link Specimens}, and checks what it is told. */
class MpiTestTest {
  private final Map<String, TestExecutionResult> results = new LinkedHashMap<>();

  @Test
  void ranksAreReusedAndAFailureOrADeadlockFailsOnlyItsTest() throws IOException {
    run(options(MpiLibrary.OPEN_MPI_4), "passes", "assumes", "failsOnOneRank", "deadlocks");

    assertThat(results.get("passes 2 ranks").getStatus()).isEqualTo(SUCCESSFUL);
    assertThat(results.get("assumes 2 ranks").getStatus()).isEqualTo(ABORTED);
    List<String> source =
        Files.readAllLines(
            Project.HOME.resolve("src/test/java/org/jmpirun/e2e/junit/Specimens.java"));
    int line = source.indexOf("    assertEquals(0, rank, \"in test \" + runs);") + 1;
    assertThat(thrown("failsOnOneRank 2 ranks"))
        .hasMessage(
            "rank 1 of 2 at Specimens.java:" + line + ": in test 4 ==> expected: <0> but was: <1>")
        .hasStackTraceContaining("Specimens.failsOnOneRank(Specimens.java:" + line + ")")
        .isInstanceOfSatisfying(
            AssertionFailedError.class,
            failed -> assertThat(failed.getActual().getStringRepresentation()).isEqualTo("1"));
    assertThat(thrown("deadlocks 2 ranks").getMessage())
        .containsSubsequence(
            "did not end within 3 s",
            "rank 0:\n\tat mpi.Comm.recv(",
            "Specimens.deadlocks(",
            "rank 1:\n\tat mpi.Comm.barrier(",
            "Specimens.waitForAll(");
  }

  @Test
  @WholeRunOnly
  void leftoversAndCrashesFailOnlyTheirTest() {
    run(
        options(MpiLibrary.OPEN_MPI_4),
        "leavesAMessage",
        "leavesARequest",
        "crashes",
        "throwsAnother",
        "passesLater");

    assertThat(thrown("leavesAMessage 2 ranks"))
        .hasMessage("rank 1 of 2: the test never received a message from rank 0 with tag 7");
    assertThat(thrown("leavesARequest 2 ranks")).hasMessageContaining("left a request");
    assertThat(thrown("crashes 2 ranks"))
        .hasMessageContainingAll(
            "the job ended during the test", "MPI_Send(count=1, dest=7", "Specimens.crashes(");
    assertThat(thrown("throwsAnother 1 rank"))
        .hasMessageEndingWith("IllegalStateException: outer")
        .hasRootCauseMessage("java.lang.ArithmeticException: inner");
    assertThat(results.get("passesLater 1 rank").getStatus()).isEqualTo(SUCCESSFUL);
    assertThat(results.get("passesLater 4 ranks").getStatus()).isEqualTo(SUCCESSFUL);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPEN_MPI_4")
  @WholeRunOnly
  void everyLibraryServes(MpiLibrary library) {
    run(options(library), "passes", "leavesAMessage");

    assertThat(results.get("passes 2 ranks").getStatus()).as("%s", results).isEqualTo(SUCCESSFUL);
    assertThat(thrown("leavesAMessage 2 ranks")).hasMessageContaining("with tag 7");
  }

  @Test
  void aBadSetUpIsNamed() {
    run(Map.of("jmpirun.home", "/nowhere"), "assumes", "hasNoRanks");
    assertThat(thrown("assumes 2 ranks")).hasMessageContaining("no jmpirun in /nowhere/bin");
    assertThat(thrown("hasNoRanks hasNoRanks()")).hasMessageContaining("ranks = [0]");

    run(Map.of("jmpirun.test.options", "--no-such-flag"), "assumes");
    assertThat(thrown("assumes 2 ranks"))
        .hasMessageContainingAll("did not start", "unknown option --no-such-flag");
  }

  private static Map<String, String> options(MpiLibrary library) {
    return Map.of(
        "jmpirun.test.options",
        "--mpi " + library.home() + " " + String.join(" ", Yielding.options(library)));
  }

  private Throwable thrown(String test) {
    assertThat(results).containsKey(test);
    assertThat(results.get(test).getStatus()).as(test).isEqualTo(TestExecutionResult.Status.FAILED);
    return results.get(test).getThrowable().orElseThrow();
  }

  private void run(Map<String, String> parameters, String... methods) {
    System.setProperty("specimens.inherited", "yes");
    TestExecutionListener listener =
        new TestExecutionListener() {
          @Override
          public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (test.getSource().orElse(null) instanceof MethodSource method) {
              results.put(method.getMethodName() + " " + test.getDisplayName(), result);
            }
          }
        };
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(
                    Stream.of(methods)
                        .map(name -> DiscoverySelectors.selectMethod(Specimens.class, name))
                        .toList())
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameters(parameters)
                .build(),
            listener);
  }
}
