package org.jmpirun.launcher.bootstrap.callback;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.InterfaceFilter;
import org.jmpirun.launcher.bootstrap.StartFailure;

/** The addresses on which agents may reach the head. */
public final class HeadInterfaces {
  private HeadInterfaces() {}

  public static List<InetAddress> addresses(Optional<String> iface) throws IOException {
    Optional<InterfaceFilter> filter = iface.map(text -> InterfaceFilter.parse("--iface", text));
    List<InetAddress> addresses = new ArrayList<>();
    for (NetworkInterface network : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (network.isUp()) {
        network
            .inetAddresses()
            .filter(address -> !address.isLinkLocalAddress() || address.getAddress().length == 4)
            .filter(
                address ->
                    filter
                        .map(chosen -> chosen.matches(network.getName(), address))
                        .orElse(!address.isLoopbackAddress()))
            .forEach(addresses::add);
      }
    }
    if (addresses.isEmpty() && iface.isPresent()) {
      throw new StartFailure(
          "the head has no address on --iface "
              + iface.get()
              + " for agents to call. Name another");
    }
    return addresses.isEmpty() ? List.of(InetAddress.getLoopbackAddress()) : addresses;
  }
}
