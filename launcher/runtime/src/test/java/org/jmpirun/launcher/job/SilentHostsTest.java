package org.jmpirun.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.launcher.loop.ManualTimers;
import org.junit.jupiter.api.Test;

class SilentHostsTest {
  private static final Duration SILENCE = Duration.ofSeconds(30);

  private final ManualTimers timers = new ManualTimers();
  private final List<String> notices = new ArrayList<>();
  private final SilentHosts hosts =
      new SilentHosts(timers, Cluster.DEFAULT_HOST_TIMEOUT, notices::add);

  @Test
  void aThousandHostsShareTwoNotices() {
    IntStream.range(0, 1000).forEach(host -> hosts.fellSilent("n" + host, SILENCE));
    timers.pass(SilentHosts.GATHERING.toMillis());
    IntStream.range(0, 1000).forEach(host -> hosts.cameBack("n" + host));

    assertThat(notices)
        .containsExactly(
            "n0, n1, n2, n3, n4, n5, n6, n7 and 992 more have been silent for 30 s. jmpirun waits"
                + " up to 300 s in all (--host-timeout).",
            "n0, n1, n2, n3, n4, n5, n6, n7 and 992 more are back.");
  }

  @Test
  void oneHostsReturnDoesNotWaitForAnothers() {
    hosts.fellSilent("a", SILENCE);
    hosts.fellSilent("b", SILENCE);
    timers.pass(SilentHosts.GATHERING.toMillis());
    hosts.cameBack("b");
    timers.pass(SilentHosts.GATHERING.toMillis());

    assertThat(notices).hasSize(2).last().isEqualTo("b is back.");
  }

  @Test
  void aHostThatReturnsOrIsLostBeforeItsNoticeGetsNone() {
    hosts.fellSilent("a", SILENCE);
    hosts.fellSilent("b", SILENCE);
    hosts.cameBack("a");
    hosts.left("b");
    timers.pass(SilentHosts.GATHERING.toMillis());

    assertThat(notices).isEmpty();
  }
}
