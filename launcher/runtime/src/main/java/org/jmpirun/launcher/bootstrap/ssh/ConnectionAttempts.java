package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.Security;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Waits for a host that is still starting, as a Kubernetes pod is, where the SSH configuration
 * allows several {@code ConnectionAttempts}.
 */
final class ConnectionAttempts {
  /** The same as ssh's. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final SshConfig config;
  private final int attempts;
  private final Duration reachTimeout;

  ConnectionAttempts(SshConfig config, Duration reachTimeout) {
    this.config = config;
    this.reachTimeout = reachTimeout;
    boolean direct = !config.isOn("ProxyJump") && !config.isOn("ProxyCommand");
    attempts = direct ? Math.max(1, NumberUtils.toInt(config.value("ConnectionAttempts"))) : 1;
  }

  /** The most that {@link #awaitName} and the further attempts can add to a login. */
  Duration extraTime() {
    return attempts == 1 ? Duration.ZERO : lookUpLimit().plus(lookUpLimit()).plusSeconds(attempts);
  }

  /**
   * ssh looks a name up only once. Name servers remember a miss for half a minute, so we keep
   * looking for as long as all the attempts could take. The login then says if it is still unknown.
   */
  void awaitName() {
    if (attempts == 1) {
      return;
    }
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
    long deadline = System.nanoTime() + lookUpLimit().toNanos();
    while (!isKnown() && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** Throws the last attempt's failure. */
  <T> T connect(IOSupplier<T> attempt) throws IOException {
    for (int left = attempts - 1; left > 0; left--) {
      try {
        return attempt.get();
      } catch (UnknownHostException awaitedAlready) {
        throw awaitedAlready;
      } catch (IOException notYet) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
    return attempt.get();
  }

  private Duration lookUpLimit() {
    return Duration.ofMillis(reachTimeout.toMillis() * attempts);
  }

  private boolean isKnown() {
    try {
      return InetAddress.getAllByName(config.hostName()).length > 0;
    } catch (UnknownHostException notYet) {
      return false;
    }
  }
}
