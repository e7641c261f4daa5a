package org.jmpirun.launcher.topology;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.topology.LocalDevice.Kind;
import org.jmpirun.launcher.topology.ffi.HwlocDevices;

/** Sorts the devices that hwloc found into the kinds that options ask for. */
final class LocalDevices {
  private static final int DISPLAY_CLASS = 0x03;
  private static final int ACCELERATOR_CLASS = 0x12;
  private static final int INTEL = 0x8086;

  /** NVIDIA, AMD and Intel. Others make the display chips of servers' consoles. */
  private static final List<Integer> GPU_VENDORS = List.of(0x10de, 0x1002, INTEL);

  private static final String INTEGRATED_GRAPHICS = "0000:00:02.0";

  private LocalDevices() {}

  static List<LocalDevice> of(HwlocDevices found, Sysroot sysroot) {
    List<LocalDevice> devices = new ArrayList<>();
    int gpus = 0;
    int intelGpus = 0;
    for (HwlocDevices.Card card : found.cards()) {
      devices.add(new LocalDevice(Kind.PCI, card.address(), card.cpus()));
      if (!isGpu(card)) {
        continue;
      }
      devices.add(new LocalDevice(Kind.GPU, "gpu" + gpus++, card.cpus()));
      if (card.vendor() == INTEL) {
        long tiles = tiles(card, sysroot);
        for (int tile = 0; tile < tiles; tile++) {
          devices.add(new LocalDevice(Kind.INTEL_GPU_TILE, intelGpus + "." + tile, card.cpus()));
        }
        intelGpus++;
      }
    }
    for (HwlocDevices.Port port : found.ports()) {
      devices.add(
          new LocalDevice(port.rdma() ? Kind.RDMA : Kind.NETWORK, port.name(), port.cpus()));
    }
    for (HwlocDevices.Memory node : found.memories()) {
      Kind kind =
          List.of("HBM", "MCDRAM").contains(node.subtype()) ? Kind.FAST_MEMORY : Kind.MEMORY;
      devices.add(new LocalDevice(kind, String.valueOf(node.number()), node.cpus()));
    }
    return List.copyOf(devices);
  }

  private static boolean isGpu(HwlocDevices.Card card) {
    int kind = card.pciClass() >> Byte.SIZE;
    return (kind == DISPLAY_CLASS || (kind == ACCELERATOR_CLASS && card.vendor() != INTEL))
        && GPU_VENDORS.contains(card.vendor())
        && !card.address().equals(INTEGRATED_GRAPHICS);
  }

  /** The xe driver makes a folder tileN for each, and i915 a folder gtN. */
  private static long tiles(HwlocDevices.Card card, Sysroot sysroot) {
    String folder = "sys/bus/pci/devices/" + card.address();
    List<String> names = new ArrayList<>(sysroot.list(folder));
    sysroot
        .list(folder + "/drm")
        .forEach(node -> names.addAll(sysroot.list(folder + "/drm/" + node + "/gt")));
    return Math.max(1, names.stream().filter(name -> name.matches("(tile|gt)[0-9]+")).count());
  }
}
