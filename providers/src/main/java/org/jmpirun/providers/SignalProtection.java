package org.jmpirun.providers;

import java.util.List;

/** Keeps fabric libraries from taking over the signal handlers that a JVM needs. */
public final class SignalProtection {
  private SignalProtection() {}

  /** For every process that may load a fabric library, whichever provider it uses. */
  public static List<RankSetting> settings() {
    return List.of(
        new RankSetting("UCX_ERROR_SIGNALS", "", "UCX would take the JVM's SIGSEGV"),
        new RankSetting("UCX_DEBUG_SIGNO", "0", "UCX would take SIGHUP"),
        new RankSetting("IPATH_NO_BACKTRACE", "1", "PSM would take the JVM's signals"),
        new RankSetting("HFI_NO_BACKTRACE", "1", "PSM2 would take the JVM's signals"),
        new RankSetting(
            "HWLOC_COMPONENTS", "-opencl", "OpenCL drivers would take the JVM's signals"),
        new RankSetting(
            "HWLOC_PLUGINS_BLACKLIST",
            "hwloc_opencl,hwloc_gl,hwloc_pci,hwloc_xml_libxml",
            "these are slow to load, and hwloc reads PCI and XML without them"));
  }
}
