package org.jmpirun.providers.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jmpirun.base.Sysroot;

/** The kernel's byte counts for a host's RDMA ports and network interfaces, or their growth. */
public record PortCounters(List<Counter> counters) {
  /** InfiniBand counts data in units of four bytes. */
  private static final int WORD_BYTES = 4;

  /** The column of sent bytes in /proc/net/dev, after the name and eight for receiving. */
  private static final int SENT_COLUMN = 9;

  /**
   * One port or interface.
   *
   * @param fast whether it is an RDMA port that should not stay idle
   */
  public record Counter(String name, boolean fast, long sent, long received) {}

  /** Leaves out the loopback interface, and ports whose driver keeps no such counts. */
  public static PortCounters read(Sysroot sysroot) {
    List<Counter> counters = new ArrayList<>();
    for (Port port : Port.readAll(sysroot)) {
      String folder = port.folder() + "/counters/";
      add(
          counters,
          port.name(),
          port.isFast(),
          sysroot.read(folder + "port_xmit_data").orElse(""),
          sysroot.read(folder + "port_rcv_data").orElse(""),
          WORD_BYTES);
    }
    // Unlike sysfs, this file always shows the reader's own network namespace.
    for (String line : sysroot.read("proc/net/dev").orElse("").lines().toList()) {
      List<String> columns = new ArrayList<>();
      new StringTokenizer(line, " :").asIterator().forEachRemaining(c -> columns.add(c.toString()));
      if (line.contains(":") && columns.size() > SENT_COLUMN && !columns.getFirst().equals("lo")) {
        add(counters, columns.getFirst(), false, columns.get(SENT_COLUMN), columns.get(1), 1);
      }
    }
    return new PortCounters(counters);
  }

  /** The growth since an earlier reading. A counter that was reset meanwhile is left out. */
  public PortCounters since(PortCounters earlier) {
    Map<String, Counter> before =
        earlier.counters.stream().collect(Collectors.toMap(Counter::name, Function.identity()));
    List<Counter> growth = new ArrayList<>();
    for (Counter now : counters) {
      Counter then = before.get(now.name);
      if (then != null && now.sent >= then.sent && now.received >= then.received) {
        growth.add(
            new Counter(now.name, now.fast, now.sent - then.sent, now.received - then.received));
      }
    }
    return new PortCounters(growth);
  }

  private static void add(
      List<Counter> counters, String name, boolean fast, String sent, String received, int unit) {
    try {
      counters.add(
          new Counter(name, fast, Long.parseLong(sent) * unit, Long.parseLong(received) * unit));
    } catch (NumberFormatException notCounted) {
      // Drivers without a performance agent give "N/A (no PMA)", or have no such file.
    }
  }
}
