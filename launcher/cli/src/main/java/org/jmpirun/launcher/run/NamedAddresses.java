package org.jmpirun.launcher.run;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.options.ClusterOptions;
import org.jmpirun.launcher.options.MpirunOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.scheduler.Allocation;

/** Turns Hydra's ways of choosing a network by a host name into values of {@code --iface}. */
final class NamedAddresses {
  private NamedAddresses() {}

  /** The ranks' network: the option, else the addresses that a host file's {@code ifhn=} name. */
  static Optional<String> ofRanks(Settings settings, Allocation allocation) {
    Optional<String> option = settings.get(ClusterOptions.INTERFACE);
    List<Host> hosts = allocation.hosts();
    if (option.isPresent()
        || hosts.stream().allMatch(h -> h.settings().interfaceHost().isEmpty())) {
      return option;
    }
    List<InetAddress> addresses = new ArrayList<>();
    for (Host host : hosts) {
      String name = host.settings().interfaceHost().orElse(host.name());
      addresses.addAll(lookUp(name, "the ifhn= of " + host.name() + " in the host file"));
    }
    return subnets(addresses);
  }

  /**
   * Where a scheduler's agents call the head; others use their remote shell's streams. If {@code
   * -localhost} means none of the head's outward addresses, as where /etc/hosts makes it a loopback
   * one, the agents try them all.
   */
  static Optional<String> ofHead(Settings settings, Allocation allocation) {
    Optional<Setting> name = settings.setting(MpirunOptions.HEAD_NAME);
    List<InetAddress> addresses =
        name.isEmpty() || allocation.scheduler().isEmpty()
            ? List.of()
            : lookUp(name.get().text(), name.get().origin().toString());
    return subnets(addresses.stream().filter(NamedAddresses::isOutwardHere).toList())
        .or(() -> settings.get(ClusterOptions.INTERFACE));
  }

  private static boolean isOutwardHere(InetAddress address) {
    try {
      return !address.isLoopbackAddress() && NetworkInterface.getByInetAddress(address) != null;
    } catch (IOException unknown) {
      return false;
    }
  }

  private static List<InetAddress> lookUp(String name, String origin) {
    try {
      return List.of(InetAddress.getAllByName(name));
    } catch (UnknownHostException e) {
      throw Refusal.cannotLaunch(
          "cannot find the address of %s, for %s. Give an address, or name the network with --iface."
              .formatted(name, origin));
    }
  }

  private static Optional<String> subnets(List<InetAddress> addresses) {
    return Optional.of(
            addresses.stream()
                .map(
                    a ->
                        a.getHostAddress().split("%", 2)[0]
                            + "/"
                            + a.getAddress().length * Byte.SIZE)
                .collect(Collectors.joining(",")))
        .filter(list -> !list.isEmpty());
  }
}
