package org.jmpirun.launcher.bootstrap.callback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PortRangeTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Property(seed = "14", tries = 200)
  void onlyRisingPairsOfPortsAreRanges(
      @ForAll @IntRange(min = -9, max = 70_000) int low,
      @ForAll @IntRange(min = -9, max = 70_000) int high) {
    String text = " " + low + ":" + high + "\r";
    if (0 <= low && low <= high && high < 1 << 16) {
      assertThat(PortRange.parse(text)).isEqualTo(new PortRange(low, high));
    } else {
      assertThatThrownBy(() -> PortRange.parse(text)).hasMessageContaining("LOW:HIGH");
    }
  }

  @Test
  void aBusyPortIsPassedOverAndAFullRangeIsNamed() throws IOException {
    try (ServerSocket first = PortRange.ANY.listen(1, LOOPBACK)) {
      int busy = first.getLocalPort();
      try (ServerSocket next = new PortRange(busy, 65_535).listen(1, LOOPBACK)) {
        assertThat(next.getLocalPort()).isGreaterThan(busy);
      }
      assertThatThrownBy(() -> new PortRange(busy, busy).listen(1, LOOPBACK))
          .hasMessageContaining("none of the ports " + busy + ":" + busy);
    }
  }
}
