package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Asks an OpenCL device about itself. */
record OpenClDevice(OpenCl cl, long platform, long handle) {
  private static final int PLATFORM_VERSION = 0x0901;
  private static final int TYPE = 0x1000;
  private static final int VENDOR_ID = 0x1001;
  private static final int COMPUTE_UNITS = 0x1002;
  private static final int LARGEST_GROUP = 0x1004;
  private static final int LARGEST_BUFFER = 0x1010;
  private static final int MEMORY = 0x101F;
  private static final int COMPILER_AVAILABLE = 0x1028;
  private static final int NAME = 0x102B;
  private static final int DRIVER_VERSION = 0x102D;
  private static final int VERSION = 0x102F;
  private static final int EXTENSIONS = 0x1030;
  private static final int C_VERSION = 0x103D;
  private static final int ALL_C_VERSIONS = 0x1066;
  private static final int UUID = 0x106A;
  private static final int C_FEATURES = 0x106F;
  private static final int NVIDIA_MAJOR = 0x4000;
  private static final int NVIDIA_MINOR = 0x4001;
  private static final int AMD_TOPOLOGY = 0x4037;
  private static final int PCI_BUS_INFO = 0x410F;
  private static final int TYPE_CPU = 1 << 1;
  private static final String PCI_ADDRESS = "%04x:%02x:%02x.%x";

  /** A cl_name_version: a packed version, then a name of 64 bytes. */
  private record NameVersion(String name, String version) {}

  DeviceProperties describe() {
    return new DeviceProperties(
        platform,
        text(NAME),
        (int) number(VENDOR_ID),
        isCpu(),
        architecture(),
        uuid(),
        pciAddress(),
        number(MEMORY),
        OptionalInt.empty(),
        (int) number(COMPUTE_UNITS),
        text(DRIVER_VERSION),
        Optional.of(cl.text("clGetPlatformInfo", platform, PLATFORM_VERSION))
            .filter(_ -> number(COMPILER_AVAILABLE) != 0),
        number(LARGEST_BUFFER),
        (int) number(LARGEST_GROUP),
        languageVersions(),
        Stream.concat(extensions().stream(), table(C_FEATURES).stream().map(NameVersion::name))
            .toList());
  }

  private boolean isCpu() {
    return (number(TYPE) & TYPE_CPU) != 0;
  }

  private String architecture() {
    if (extensions().contains("cl_nv_device_attribute_query")) {
      return "sm_" + number(NVIDIA_MAJOR) + number(NVIDIA_MINOR);
    }
    String name = text(NAME);
    if (name.startsWith("gfx")) {
      return name.split(":", 2)[0]; // ROCm names a device like gfx90a:sramecc+:xnack-.
    }
    return isCpu() ? "cpu" : "generic";
  }

  private Optional<String> uuid() {
    return extensions().contains("cl_khr_device_uuid")
        ? Optional.of(DeviceProperties.uuid(bytes(UUID)))
        : Optional.empty();
  }

  private Optional<String> pciAddress() {
    if (extensions().contains("cl_khr_pci_bus_info")) {
      ByteBuffer bus = bytes(PCI_BUS_INFO);
      return Optional.of(
          PCI_ADDRESS.formatted(bus.getInt(), bus.getInt(), bus.getInt(), bus.getInt()));
    }
    if (!isCpu() && extensions().contains("cl_amd_device_attribute_query")) {
      // A type and 17 unused bytes come before the bus, device and function. It has no domain.
      ByteBuffer bus = bytes(AMD_TOPOLOGY).position(21);
      return Optional.of(
          PCI_ADDRESS.formatted(0, Byte.toUnsignedInt(bus.get()), bus.get(), bus.get()));
    }
    return Optional.empty();
  }

  /** OpenCL 3.0 lists the versions, and may skip 2.0. Before it, each includes the older ones. */
  private List<String> languageVersions() {
    List<String> listed = table(ALL_C_VERSIONS).stream().map(NameVersion::version).toList();
    if (!listed.isEmpty()) {
      return listed;
    }
    String newest = text(C_VERSION).substring("OpenCL C ".length());
    return Stream.of("1.0", "1.1", "1.2", "2.0").filter(v -> v.compareTo(newest) <= 0).toList();
  }

  private List<String> extensions() {
    return List.of(text(EXTENSIONS).split(" +"));
  }

  private List<NameVersion> table(int query) {
    List<NameVersion> rows = new ArrayList<>();
    if (text(VERSION).compareTo("OpenCL 3") < 0) {
      return rows;
    }
    ByteBuffer table = bytes(query);
    while (table.hasRemaining()) {
      int version = table.getInt();
      byte[] name = new byte[64];
      table.get(name);
      rows.add(
          new NameVersion(
              new String(name, UTF_8).split("\0", 2)[0],
              (version >>> 22) + "." + ((version >>> 12) & 0x3ff)));
    }
    return rows;
  }

  private ByteBuffer bytes(int query) {
    return ByteBuffer.wrap(cl.info("clGetDeviceInfo", handle, query))
        .order(ByteOrder.nativeOrder());
  }

  private String text(int query) {
    return cl.text("clGetDeviceInfo", handle, query);
  }

  private long number(int query) {
    return cl.number("clGetDeviceInfo", handle, query);
  }
}
