package org.jmpirun.launcher.gpus;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Sysroot;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.launcher.topology.CpuLists;

/**
 * A GPU as sysfs shows it, with or without a driver.
 *
 * @param number its place among its vendor's cards
 * @param nearCpus the CPUs of its NUMA node; none if unknown
 * @param bound whether a kernel driver has taken it
 */
record PciGpu(String address, Vendor vendor, int number, List<Integer> nearCpus, boolean bound) {
  private static final String DEVICES = "sys/bus/pci/devices/";
  private static final String DISPLAY_CLASS = "0x03";
  private static final String ACCELERATOR_CLASS = "0x12";

  /** Intel's integrated graphics, which most laptops have without a compute driver. */
  private static final String INTEGRATED = "0000:00:02.0";

  static List<PciGpu> on(Sysroot sysroot) {
    List<PciGpu> gpus = new ArrayList<>();
    for (String address : sysroot.list(DEVICES)) {
      String folder = DEVICES + address + "/";
      String kind = sysroot.read(folder + "class").orElse("");
      if (!kind.startsWith(DISPLAY_CLASS) && !kind.startsWith(ACCELERATOR_CLASS)) {
        continue;
      }
      Vendor vendor =
          sysroot
              .read(folder + "vendor")
              .filter(NumberUtils::isCreatable)
              .map(id -> Vendor.ofPciId(NumberUtils.createNumber(id).intValue()))
              .orElse(Vendor.OTHER);
      if (computes(vendor, kind, address)) {
        gpus.add(
            new PciGpu(
                address,
                vendor,
                (int) gpus.stream().filter(gpu -> gpu.vendor == vendor).count(),
                sysroot.read(folder + "local_cpulist").flatMap(CpuLists::parse).orElse(List.of()),
                sysroot.list(folder).contains("driver")));
      }
    }
    return gpus;
  }

  static Optional<PciGpu> at(Optional<String> address, List<PciGpu> bus) {
    return bus.stream().filter(gpu -> address.equals(Optional.of(gpu.address))).findFirst();
  }

  /** Servers have a display chip for their console. AMD's Instinct cards are accelerators. */
  private static boolean computes(Vendor vendor, String kind, String address) {
    return switch (vendor) {
      case AMD -> true;
      case NVIDIA -> kind.startsWith(DISPLAY_CLASS);
      case INTEL -> kind.startsWith(DISPLAY_CLASS) && !address.equals(INTEGRATED);
      case OTHER -> false;
    };
  }
}
