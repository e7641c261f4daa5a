package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.LocalDevice;
import org.jmpirun.launcher.topology.LocalDevice.Kind;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;

/**
 * Hydra's binding of ranks to the CPUs next to devices, which they take in turn.
 *
 * @param family gpu, ib, eth, hfi, hsn or pci
 * @param name the one device, such as ib0; empty for the whole family
 * @param count how many devices a rank is next to
 * @param stride how many devices after one rank's first the next rank's first is
 */
public record DeviceBinding(String family, String name, int count, int stride) {
  private static final Pattern NAMED =
      Pattern.compile("(?i)((gpu|ib|eth|en|hfi|hsn)([\\w.-]*))(?::(.*))?");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:(\\p{XDigit}{1,4}):)?(\\p{XDigit}{1,2}):(\\p{XDigit}{1,2})\\.([0-7])");

  /** Whether a value of {@code --bind-to} or {@code --map-by} needs to know where devices lie. */
  public static boolean isAskedFor(String text) {
    return text.strip().matches("(?is)(gpu|ib|eth|en|hfi|hsn|pci:|di).*");
  }

  /** Empty if the value names no device. */
  static Optional<DeviceBinding> parse(PlacementValue value) {
    String text = value.text().strip();
    if (value.words().getFirst().equals("pci")) {
      return Optional.of(
          new DeviceBinding("pci", address(text.substring(text.indexOf(':') + 1), value), 1, 1));
    }
    Matcher parts = NAMED.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String prefix = parts.group(2).toLowerCase(Locale.ROOT);
    int count = parts.group(4) == null ? 1 : value.count(parts.group(4));
    return Optional.of(
        new DeviceBinding(
            prefix.equals("en") ? "eth" : prefix,
            parts.group(3).isEmpty() ? "" : parts.group(1),
            count,
            count));
  }

  private static String address(String text, PlacementValue value) {
    Matcher parts = ADDRESS.matcher(text);
    if (!parts.matches()) {
      throw value.refuse("pci needs an address, as in pci:0000:3b:00.0");
    }
    return "%04x:%02x:%02x.%s"
        .formatted(
            parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1), 16),
            Integer.parseInt(parts.group(2), 16),
            Integer.parseInt(parts.group(3), 16),
            parts.group(4));
  }

  /**
   * What the two options come to. As in Hydra, a device in one needs the same kind in the other.
   */
  static Optional<DeviceBinding> of(MapBy mapBy, Optional<BindTo> bindTo) {
    Optional<DeviceBinding> mapped = mapBy.device();
    if (bindTo.isEmpty()) {
      return mapped;
    }
    Optional<DeviceBinding> bound = bindTo.get().device();
    if (mapped.isEmpty() || !bindTo.get().pinned()) {
      return bound;
    }
    if (bound.isEmpty() || !bound.get().family.equals(mapped.get().family)) {
      throw Refusal.badInput(
          "--map-by names a device, so --bind-to must name one of that kind, or be left out.");
    }
    String one = bound.get().name.isEmpty() ? mapped.get().name : bound.get().name;
    return Optional.of(
        new DeviceBinding(bound.get().family, one, bound.get().count, mapped.get().count));
  }

  CpuSets on(Topology topology) {
    return (allowed, ranks) -> {
      List<LocalDevice> devices = devices(topology);
      List<List<Cpu>> sets = new ArrayList<>();
      for (long rank = 0; rank < Math.min(ranks, devices.size()); rank++) {
        Set<Integer> near = new LinkedHashSet<>();
        for (int i = 0; i < Math.min(count, devices.size()); i++) {
          near.addAll(devices.get((int) ((rank * stride + i) % devices.size())).cpus());
        }
        sets.add(allowed.stream().filter(cpu -> near.contains(cpu.number())).toList());
        if (sets.getLast().isEmpty()) {
          throw Refusal.cannotLaunch(
              "the job may use no CPU next to %s there. Bind to another device, or ask for those CPUs."
                  .formatted(devices.get((int) (rank * stride % devices.size())).name()));
        }
      }
      return sets;
    };
  }

  private List<LocalDevice> devices(Topology topology) {
    List<LocalDevice> all =
        switch (family) {
          case "pci" -> topology.devices(Kind.PCI);
          case "gpu" -> topology.devices(Kind.GPU);
          case "hfi" -> named(topology, Kind.RDMA, "hfi.*");
          case "eth" -> named(topology, Kind.NETWORK, "(eth|en).*");
          default -> named(topology, Kind.NETWORK, family + ".*");
        };
    List<LocalDevice> chosen =
        all.stream()
            .filter(device -> name.isEmpty() || device.name().equalsIgnoreCase(name))
            .toList();
    if (chosen.isEmpty()) {
      throw Refusal.cannotLaunch(
          "there is no device %s to bind to. Name one that lstopo shows there, or an object such as numa."
              .formatted(name.isEmpty() ? family : name));
    }
    return chosen;
  }

  private static List<LocalDevice> named(Topology topology, Kind kind, String pattern) {
    return topology.devices(kind).stream()
        .filter(device -> device.name().matches(pattern))
        .toList();
  }
}
