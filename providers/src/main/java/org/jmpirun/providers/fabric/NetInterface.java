package org.jmpirun.providers.fabric;

import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jmpirun.base.Sysroot;

/**
 * A network interface that is up.
 *
 * @param addresses its IPv4 addresses, such as {@code 10.0.0.1/24}; a saved host shows none
 * @param megabits the nominal rate per second; 0 if unknown
 */
public record NetInterface(String name, List<String> addresses, int megabits) {
  static final String FOLDER = "sys/class/net";

  public boolean isLoopback() {
    return name.equals("lo");
  }

  /** Such as {@code eth0 10.0.0.0/24, 10 Gbit/s}, which is the same on alike hosts. */
  public String describe() {
    return (name + " " + String.join(" ", subnets())).strip() + LinkRates.afterComma(megabits);
  }

  /** The subnets that it is on, such as {@code 10.0.0.0/24}. */
  public List<String> subnets() {
    return addresses.stream().map(NetInterface::subnet).toList();
  }

  private static String subnet(String address) {
    int slash = address.indexOf('/');
    byte[] bytes = Inet4Address.ofLiteral(address.substring(0, slash)).getAddress();
    int prefixLength = Integer.parseInt(address.substring(slash + 1));
    StringJoiner subnet = new StringJoiner(".", "", address.substring(slash));
    for (int i = 0; i < bytes.length; i++) {
      int keptBits = Math.clamp(prefixLength - (long) Byte.SIZE * i, 0, Byte.SIZE);
      subnet.add(String.valueOf(Byte.toUnsignedInt(bytes[i]) & (0xFF00 >> keptBits)));
    }
    return subnet.toString();
  }

  static List<NetInterface> readAll(Sysroot sysroot) {
    if (!sysroot.isLive()) {
      return sysroot.list(FOLDER).stream()
          .filter(
              name -> !sysroot.read(FOLDER + "/" + name + "/operstate").orElse("").equals("down"))
          .map(name -> new NetInterface(name, List.of(), megabits(sysroot, name)))
          .toList();
    }
    try {
      List<NetInterface> interfaces = new ArrayList<>();
      for (NetworkInterface live : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        List<String> addresses = addresses(live);
        if (live.isUp() && !addresses.isEmpty()) {
          interfaces.add(
              new NetInterface(live.getName(), addresses, megabits(sysroot, live.getName())));
        }
      }
      // The JDK lists them newest first.
      return List.copyOf(interfaces.reversed());
    } catch (SocketException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> addresses(NetworkInterface live) {
    return live.getInterfaceAddresses().stream()
        .filter(a -> a.getAddress() instanceof Inet4Address)
        .map(a -> a.getAddress().getHostAddress() + "/" + a.getNetworkPrefixLength())
        .toList();
  }

  private static int megabits(Sysroot sysroot, String name) {
    return (int) LinkRates.leadingNumber(sysroot.read(FOLDER + "/" + name + "/speed").orElse(""));
  }
}
