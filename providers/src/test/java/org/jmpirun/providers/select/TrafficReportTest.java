package org.jmpirun.providers.select;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jmpirun.base.Sysroot;
import org.jmpirun.providers.fabric.PortCounters;
import org.jmpirun.providers.fabric.PortCounters.Counter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrafficReportTest {
  private static final ProviderChoice TCP = new Hosts(Hosts.OPEN_MPI).host().host().choose("tcp");

  @Test
  void countersGrowInBytes(@TempDir Path root) throws IOException {
    PortCounters before = counters(root, "100", 5_000_000_000L);
    assertThat(counters(root, "350", 5_000_000_700L).since(before).counters())
        .containsExactly(
            new Counter("mlx5_0:1", true, 1000, 0), new Counter("eth0", false, 700, 0));
  }

  @Test
  void aResetOrAbsentCounterIsLeftOut(@TempDir Path root) throws IOException {
    PortCounters before = counters(root, "100", 900);
    assertThat(counters(root, "N/A (no PMA)", 20).since(before).counters()).isEmpty();
  }

  @Test
  void anIdleFastPortIsShownAndWarnedOf() {
    Map<String, PortCounters> growth =
        new TreeMap<>(Map.of("a", growth(576), "b", growth(3_000_000_000L)));
    TrafficReport report = TrafficReport.of(TCP, growth);
    assertThat(report.lines().getFirst()).contains("other jobs share");
    assertThat(report.lines().subList(1, 5))
        .containsExactly(
            "  a mlx5_0:1: sent 576 B, received 0 B",
            "  a eth0: sent 1.05 MB, received 12.00 kB",
            "  b mlx5_0:1: sent 3.00 GB, received 0 B",
            "  b eth0: sent 1.05 MB, received 12.00 kB");
    assertThat(report.warnings())
        .singleElement()
        .asString()
        .contains("idle", "(a: mlx5_0:1)", TCP.transport());
  }

  @Test
  void manyHostsAreSummed() {
    Map<String, PortCounters> growth = new TreeMap<>();
    for (int i = 0; i < 1000; i++) {
      growth.put("n" + i, growth(1_000_000));
    }
    TrafficReport report = TrafficReport.of(TCP, growth);
    assertThat(report.lines())
        .hasSize(3)
        .contains("  all hosts mlx5_0:1: sent 1.00 GB, received 0 B");
    assertThat(report.warnings()).isEmpty();
  }

  private static PortCounters growth(long rdmaBytes) {
    return new PortCounters(
        List.of(
            new Counter("mlx5_0:1", true, rdmaBytes, 0),
            new Counter("eth0", false, 1_048_576, 12_000),
            new Counter("docker0", false, 0, 0)));
  }

  private static PortCounters counters(Path root, String rdmaWords, long ethernetBytes)
      throws IOException {
    Path port =
        Files.createDirectories(root.resolve("sys/class/infiniband/mlx5_0/ports/1/counters"));
    Files.writeString(port.resolve("port_xmit_data"), rdmaWords + "\n");
    Files.writeString(port.resolve("port_rcv_data"), "7\n");
    Files.writeString(
        Files.createDirectories(root.resolve("proc/net")).resolve("dev"),
        """
        Inter-|   Receive                                                |  Transmit
         face |bytes    packets errs drop fifo frame compressed multicast|bytes    packets errs drop fifo colls carrier compressed
            lo:      80       1    0    0    0     0          0         0       80       1    0    0    0     0       0          0
          eth0:123456789012  9    0    0    0     0          0         0 %d  9    0    0    0     0       0          0
        """
            .formatted(ethernetBytes));
    return PortCounters.read(new Sysroot(root));
  }
}
