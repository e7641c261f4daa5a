package org.jmpirun.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.console.OutputFiles;
import org.jmpirun.launcher.job.console.OutputFormat;
import org.jmpirun.launcher.job.model.FailurePolicy;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.protocol.Plans;
import org.jmpirun.launcher.recorder.Recording;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.survey.TemporaryFolders;
import org.jmpirun.providers.ProviderRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs real ranks from within this JVM, as a command other than jmpirun would. */
@Timeout(120)
class LibraryUseTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<JobEvent> events = new CopyOnWriteArrayList<>();

  @Test
  void theCallerGetsTheOutputTheEventsAndTheCause() {
    JobResult result = run("cat; echo $$; exit 3", out);

    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.cause()).isEqualTo("rank 0 on here exited with code 3.");
    assertThat(err.toString(UTF_8)).isEqualTo("jmpirun: " + result.cause() + "\n");
    assertThat(events)
        .hasExactlyElementsOfTypes(
            JobEvent.Started.class, JobEvent.RankExited.class, JobEvent.Ended.class);
    assertThat(out.toString(UTF_8))
        .isEqualTo(((JobEvent.Started) events.getFirst()).pidOfRank()[0] + "\n");
  }

  @Test
  void anExceptionInTheCallersStreamEndsTheJobWithItsCause() {
    OutputStream broken =
        new OutputStream() {
          @Override
          public void write(int b) {
            throw new IllegalStateException("a bug");
          }
        };

    JobResult result = run("echo up; exec sleep 600", broken);

    assertThat(result.exitCode()).isEqualTo(125);
    assertThat(err.toString(UTF_8)).contains("'pump'", "a bug");
    assertThat(ProcessHandle.of(((JobEvent.Started) events.getFirst()).pidOfRank()[0])).isEmpty();
  }

  private JobResult run(String script, OutputStream stdout) {
    Host host = new Host("here", Optional.empty(), OptionalInt.empty(), List.of());
    JobSettings settings =
        new JobSettings(
            "sh",
            OutputFormat.PLAIN,
            OutputFiles.NONE,
            RankSet.ALL,
            FailurePolicy.DEFAULT,
            0,
            Optional.empty(),
            true,
            false,
            false,
            Recording.OFF);
    try (Cluster cluster =
        Cluster.start(
            List.of(host), new NoBootstrap(), Cluster.DEFAULT_HOST_TIMEOUT, Optional.empty())) {
      cluster.survey(surveyOfNothing());
      return cluster.run(
          List.of(plan(script)),
          settings,
          JobConsole.capturing(stdout, err),
          events::add,
          _ -> List.of());
    }
  }

  private static SurveyRequest surveyOfNothing() {
    return new SurveyRequest(
        Map.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        ProviderRequest.of("native", "", Optional.empty(), Map.of()),
        false,
        List.of(),
        List.of(),
        Optional.empty(),
        TemporaryFolders.DEFAULT,
        false,
        false);
  }

  private static HostPlan plan(String script) {
    return Plans.of(RankMap.of(List.of("here"), new int[] {0}), 0, script);
  }

  private static final class NoBootstrap implements Bootstrap {
    @Override
    public boolean isLocal(Host host) {
      return true;
    }

    @Override
    public void start(List<Host> remoteHosts, Listener listener) {}

    @Override
    public String describe() {
      return "local";
    }

    @Override
    public void close() {}
  }
}
