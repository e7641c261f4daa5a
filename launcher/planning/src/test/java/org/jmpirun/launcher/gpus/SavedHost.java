package org.jmpirun.launcher.gpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.TopologySurveyor;

/** A saved machine of two sockets, each two NUMA nodes of four cores, and the cards put in it. */
record SavedHost(Path root) {
  static final Topology TOPOLOGY =
      TopologySurveyor.survey(
          Sysroot.LIVE, Map.of("HWLOC_SYNTHETIC", "package:2 numa:2 l3:1 core:4 pu:1"));

  static final String NVIDIA = "0x10de";
  static final String AMD = "0x1002";
  static final String INTEL = "0x8086";

  /** Adds a card with a kernel driver for each list of near CPUs, on buses 10, 11 and so on. */
  SavedHost with(String vendor, String... nearCpus) {
    for (int card = 0; card < nearCpus.length; card++) {
      String address = "0000:1" + card + ":00.0";
      device(address, vendor, "0x030200");
      write("sys/bus/pci/devices/" + address + "/local_cpulist", nearCpus[card]);
      write("sys/bus/pci/devices/" + address + "/driver", "");
      if (vendor.equals(NVIDIA)) {
        write(
            "proc/driver/nvidia/gpus/" + address + "/information",
            "Model: \t\t Card\nIRQ: \t 9\nGPU UUID: \t GPU-" + card + "abc");
      }
    }
    return this;
  }

  SavedHost device(String address, String vendor, String pciClass) {
    write("sys/bus/pci/devices/" + address + "/vendor", vendor);
    write("sys/bus/pci/devices/" + address + "/class", pciClass);
    return this;
  }

  Sysroot sysroot() {
    return new Sysroot(root);
  }

  private void write(String file, String text) {
    try {
      Files.createDirectories(root.resolve(file).getParent());
      Files.writeString(root.resolve(file), text + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
