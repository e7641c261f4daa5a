package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jmpirun.base.HostMessages;
import org.jmpirun.providers.fabric.PortCounters;
import org.jmpirun.providers.fabric.PortCounters.Counter;

/**
 * The proof of what carried a job: the bytes that crossed each port while it ran.
 *
 * @param lines for the end of the report, without its prefix
 * @param warnings about fast ports that stayed idle
 */
public record TrafficReport(List<String> lines, List<String> warnings) {
  /** Beyond this, each port's bytes are summed over the hosts. */
  private static final int HOSTS_LISTED = 32;

  /** The subnet manager's own packets cross a port that no job uses. */
  private static final long IDLE_BYTES = 4096;

  private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB");

  /** Takes the growth of each host's counters, by host name. */
  public static TrafficReport of(ProviderChoice choice, Map<String, PortCounters> growth) {
    Map<String, Counter> shown = new LinkedHashMap<>();
    HostMessages idle = new HostMessages();
    growth.forEach(
        (host, counters) -> {
          String place = growth.size() > HOSTS_LISTED ? "all hosts" : host;
          for (Counter counter : counters.counters()) {
            long bytes = counter.sent() + counter.received();
            if (counter.fast() || bytes > 0) {
              shown.merge(place + " " + counter.name(), counter, TrafficReport::sum);
            }
            if (counter.fast() && bytes < IDLE_BYTES) {
              idle.add(host, counter.name());
            }
          }
        });
    List<String> lines = new ArrayList<>();
    lines.add(
        "Bytes on each port while the job ran, from the kernel's counters, which other jobs share:");
    shown.forEach(
        (port, c) ->
            lines.add(
                "  " + port + ": sent " + size(c.sent()) + ", received " + size(c.received())));
    return new TrafficReport(lines, idle.isEmpty() ? List.of() : List.of(warning(choice, idle)));
  }

  private static String warning(ProviderChoice choice, HostMessages idle) {
    return "fast ports stayed idle while the job ran ("
        + idle.inline()
        + "); its transport was "
        + choice.transport()
        + ". If its ranks did exchange messages, jmpicheck shows which"
        + " provider can use those ports.";
  }

  private static Counter sum(Counter a, Counter b) {
    return new Counter(a.name(), a.fast(), a.sent() + b.sent(), a.received() + b.received());
  }

  private static String size(long bytes) {
    int unit = Math.min((Long.toString(bytes).length() - 1) / 3, UNITS.size() - 1);
    return unit == 0
        ? bytes + " B"
        : String.format(Locale.ROOT, "%.2f %s", bytes / Math.pow(1000, unit), UNITS.get(unit));
  }
}
