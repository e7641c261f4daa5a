package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ProcessBuilders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code libexec/keeper.sh} under a shell that stands in for the agent. */
class KeeperLeaseTest {
  /** cat ends when the keeper and its watcher both have. */
  private static final String AGENT = "sh -c \"$0\" \"$1\" | cat; echo alive";

  @TempDir Path folder;

  @Test
  void anAgentThatDoesNotRenewIsKilled() throws IOException {
    assertThat(agentsOutputAfterABeatOf(":")).isEmpty();
  }

  @Test
  void anAgentOutlivesAKeeperThatIsKilled() throws IOException {
    assertThat(agentsOutputAfterABeatOf("kill -s KILL $$; while kill -0 $$; do :; done"))
        .isEqualTo("alive\n");
  }

  private String agentsOutputAfterABeatOf(String command) throws IOException {
    String keeper = "sleep() { " + command + "; }; . \"$0\"";
    String script = Installation.current().home().resolve("libexec/keeper.sh").toString();
    Map<String, String> variables =
        Map.of(
            "PATH", System.getenv("PATH"),
            "JOB_FOLDER", folder.resolve("job").toString(),
            "JOB_MARK", "NO_PROCESS=has-this",
            "JOB_START", String.valueOf(Integer.MAX_VALUE),
            "PROCESS_SCOPE", "none");
    // The keeper ends by killing its process group.
    List<String> words = List.of("setsid", "sh", "-c", AGENT, keeper, script);
    Process agent = ProcessBuilders.of(words, variables).start();
    try (OutputStream lines = agent.getOutputStream()) {
      lines.write("lease 1 5\n".getBytes(US_ASCII));
      lines.flush();
      agent.onExit().join();
    }
    return new String(agent.getInputStream().readAllBytes(), US_ASCII);
  }
}
