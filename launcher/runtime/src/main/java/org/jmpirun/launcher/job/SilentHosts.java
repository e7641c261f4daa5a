package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Seconds;
import org.jmpirun.launcher.loop.Timers;

/**
 * Tells the user of hosts that fall silent, and of their return. A failed switch silences thousands
 * at once, so those that come close together share a notice. It lives on the cluster's loop.
 */
final class SilentHosts {
  static final Duration GATHERING = Duration.ofSeconds(1);

  private final Timers timers;
  private final Duration hostTimeout;
  private final Consumer<String> notices;
  private final Set<String> unreported = new LinkedHashSet<>();
  private final Set<String> reported = new HashSet<>();
  private final List<String> returned = new ArrayList<>();

  SilentHosts(Timers timers, Duration hostTimeout, Consumer<String> notices) {
    this.timers = timers;
    this.hostTimeout = hostTimeout;
    this.notices = notices;
  }

  void fellSilent(String host, Duration silence) {
    if (unreported.isEmpty()) {
      timers.after(GATHERING, () -> reportSilence(silence));
    }
    unreported.add(host);
  }

  void cameBack(String host) {
    unreported.remove(host);
    if (!reported.remove(host)) {
      return;
    }
    returned.add(host);
    if (reported.isEmpty()) {
      // The job may have waited only for this host, and end at once.
      reportReturn();
    } else if (returned.size() == 1) {
      timers.after(GATHERING, this::reportReturn);
    }
  }

  /** The host has finished or is lost, which others report. */
  void left(String host) {
    unreported.remove(host);
    reported.remove(host);
  }

  private void reportSilence(Duration silence) {
    if (!unreported.isEmpty()) {
      reportReturn();
      notices.accept(
          "%s %s been silent for %s. jmpirun waits up to %s in all (--host-timeout)."
              .formatted(
                  HostMessages.names(List.copyOf(unreported)),
                  unreported.size() == 1 ? "has" : "have",
                  Seconds.of(silence),
                  Seconds.of(hostTimeout)));
      reported.addAll(unreported);
      unreported.clear();
    }
  }

  private void reportReturn() {
    if (!returned.isEmpty()) {
      notices.accept(
          HostMessages.names(returned) + (returned.size() == 1 ? " is" : " are") + " back.");
      returned.clear();
    }
  }
}
