package org.jmpirun.launcher.bootstrap.callback;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jspecify.annotations.Nullable;

/** The ports that a firewall leaves open for agents to call the head on. */
public record PortRange(int low, int high) {
  /** Leaves the choice to the kernel. */
  public static final PortRange ANY = new PortRange(0, 0);

  private static final int LAST_PORT = 65_535;

  /** Reads {@code LOW:HIGH}, as Hydra writes it, or {@code LOW-HIGH}. */
  public static PortRange parse(String text) {
    Matcher ends = Pattern.compile("(\\d{1,5})\\s*[:-]\\s*(\\d{1,5})").matcher(text.strip());
    if (ends.matches()) {
      int low = Integer.parseInt(ends.group(1));
      int high = Integer.parseInt(ends.group(2));
      if (low <= high && high <= LAST_PORT) {
        return new PortRange(low, high);
      }
    }
    throw Refusal.badInput(
        "\"%s\" is no range of ports. Write --callback-ports as LOW:HIGH, such as 50000:50100"
            .formatted(text));
  }

  /** Takes the first port that is free, on the address or else on all. */
  ServerSocket listen(int backlog, @Nullable InetAddress address) throws IOException {
    for (int port = low; ; port++) {
      try {
        return new ServerSocket(port, backlog, address);
      } catch (BindException e) {
        if (port == high) {
          throw new StartFailure(
              "the head can open none of the ports %d:%d for agents to call (%s). Widen --callback-ports"
                  .formatted(low, high, e.getMessage()));
        }
      }
    }
  }
}
