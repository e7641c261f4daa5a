package org.jmpirun.launcher.bootstrap.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;
import org.jmpirun.launcher.transport.Channel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A bug on any of the bootstrap's threads must reach the listener, or the launch would hang. */
@Timeout(60)
class BootstrapsTest implements Bootstrap.Listener {
  private static final IllegalStateException BUG = new IllegalStateException("a bug");
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final Map<String, String> JOB = Map.of("LSB_HOSTS", "a b", "LSB_JOBID", "1");

  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  @Test
  void aBugWhileStartingTheTaskLauncher() throws InterruptedException {
    // No process can be given a NUL in a variable, and the JDK's exception for it is unchecked.
    Map<String, String> job = new HashMap<>(JOB);
    job.put("BAD", "\0");
    assertThat(firstDeath("lsf", "true", job, LONG))
        .startsWith("bootstrap: java.lang.IllegalArgumentException");
  }

  @Test
  void aBugOnAHostsOwnThread() throws InterruptedException {
    assertThat(firstDeath("ssh", "false", JOB, LONG)).isEqualTo("start a: " + BUG);
  }

  @Test
  void aBugInATimer(@TempDir Path folder) throws InterruptedException, IOException {
    Path silent = Files.writeString(folder.resolve("silent"), "exec sleep 60");
    assertThat(firstDeath("ssh", "sh " + silent, JOB, Duration.ofMillis(100)))
        .isEqualTo("bootstrap timer: " + BUG);
  }

  private String firstDeath(
      String kind, String program, Map<String, String> environment, Duration reachTimeout)
      throws InterruptedException {
    BootstrapSettings settings =
        new BootstrapSettings(
            BootstrapSettings.Kind.parse(kind),
            Optional.empty(),
            Optional.of(program),
            Optional.empty(),
            false,
            Optional.empty(),
            Optional.empty(),
            Optional.of("lo"),
            Optional.empty(),
            reachTimeout);
    Allocation allocation = Allocations.granted(environment).orElseThrow();
    try (Bootstrap bootstrap = Bootstraps.choose(settings, allocation, environment)) {
      bootstrap.start(allocation.hosts().subList(0, 1), this);
      return heard.take();
    }
  }

  @Override
  public void connected(Host host, Channel channel) {
    heard.add("connected");
  }

  @Override
  public void failed(Host host, String reason) {
    throw BUG;
  }

  @Override
  public void threadDied(String name, Throwable cause) {
    heard.add(name + ": " + cause);
  }
}
