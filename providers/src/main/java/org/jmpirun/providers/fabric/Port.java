package org.jmpirun.providers.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jmpirun.base.Sysroot;

/**
 * A port of an RDMA adapter.
 *
 * @param network InfiniBand, RoCE, iWARP or Omni-Path, else the driver's name
 * @param state the kernel's word in lower case, such as {@code active} or {@code down}
 * @param megabits the nominal rate per second; 0 if unknown
 */
public record Port(
    String device, int number, Adapter adapter, String network, String state, int megabits) {
  static final String FOLDER = "sys/class/infiniband";

  /** The kinds of adapter that call for different providers. */
  public enum Adapter {
    MELLANOX,
    OMNI_PATH,
    INTEL_ETHERNET,
    OTHER_VERBS,
    /** The kernel's emulation over any Ethernet, which is no faster than tcp. */
    EMULATED,
    /** Fast hardware that none of our providers drives, such as EFA or Slingshot. */
    FOREIGN
  }

  /** As UCX spells it, such as {@code mlx5_0:1}. */
  public String name() {
    return device + ":" + number;
  }

  public boolean isActive() {
    return state.equals("active");
  }

  /** Whether leaving it idle costs speed. */
  public boolean isFast() {
    return isActive() && adapter != Adapter.EMULATED;
  }

  /** Such as {@code mlx5_0:1, InfiniBand, 56 Gbit/s, active}. */
  public String describe() {
    return name() + ", " + network + LinkRates.afterComma(megabits) + ", " + state;
  }

  String folder() {
    return FOLDER + "/" + device + "/ports/" + number;
  }

  static List<Port> readAll(Sysroot sysroot) {
    List<Port> ports = new ArrayList<>();
    for (String device : sysroot.list(FOLDER)) {
      for (String number : sysroot.list(FOLDER + "/" + device + "/ports")) {
        if (LinkRates.leadingNumber(number) > 0) {
          ports.add(read(sysroot, device, (int) LinkRates.leadingNumber(number)));
        }
      }
    }
    for (String device : sysroot.list("sys/class/cxi")) {
      ports.add(new Port(device, 1, Adapter.FOREIGN, "Slingshot", "active", 0));
    }
    return ports;
  }

  private static Port read(Sysroot sysroot, String device, int number) {
    String deviceFolder = FOLDER + "/" + device + "/";
    String folder = deviceFolder + "ports/" + number + "/";
    // udev may rename a device after its PCI slot (ibp59s0), so its driver says more than its name.
    String driver = sysroot.field(deviceFolder + "device/uevent", "DRIVER=").orElse(device);
    String linkLayer = sysroot.read(folder + "link_layer").orElse("InfiniBand");
    Adapter adapter = adapter(driver, linkLayer);
    String network =
        switch (adapter) {
          case OMNI_PATH -> "Omni-Path";
          case FOREIGN -> driver;
          default -> network(linkLayer, sysroot.read(deviceFolder + "node_type").orElse(""));
        };
    String state = sysroot.read(folder + "state").orElse("active");
    return new Port(
        device,
        number,
        adapter,
        network,
        state.substring(state.indexOf(':') + 1).strip().toLowerCase(Locale.ROOT),
        (int) (LinkRates.leadingNumber(sysroot.read(folder + "rate").orElse("")) * 1000));
  }

  private static Adapter adapter(String driver, String linkLayer) {
    if (driver.startsWith("mlx")) {
      return Adapter.MELLANOX;
    } else if (driver.startsWith("hfi1")) {
      return Adapter.OMNI_PATH;
    } else if (driver.startsWith("irdma") || driver.equals("ice") || driver.equals("i40e")) {
      return Adapter.INTEL_ETHERNET;
    } else if (driver.startsWith("rxe") || driver.startsWith("siw")) {
      return Adapter.EMULATED;
    }
    boolean standard = linkLayer.equals("InfiniBand") || linkLayer.equals("Ethernet");
    return standard && !driver.startsWith("efa") ? Adapter.OTHER_VERBS : Adapter.FOREIGN;
  }

  private static String network(String linkLayer, String nodeType) {
    if (!linkLayer.equals("Ethernet")) {
      return linkLayer;
    }
    return nodeType.endsWith("RNIC") ? "iWARP" : "RoCE";
  }
}
