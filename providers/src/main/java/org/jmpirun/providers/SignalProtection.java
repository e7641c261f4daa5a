package org.jmpirun.providers;

import java.util.List;
import java.util.stream.Stream;

/** Keeps fabric libraries from taking over the signal handlers that a JVM needs. */
public final class SignalProtection {
  private static final List<RankSetting> FOR_JVMS =
      List.of(
          new RankSetting("UCX_ERROR_SIGNALS", "", "UCX would take the JVM's SIGSEGV"),
          new RankSetting("IPATH_NO_BACKTRACE", "1", "PSM would take the JVM's signals"),
          new RankSetting("HFI_NO_BACKTRACE", "1", "PSM2 would take the JVM's signals"));

  private static final List<RankSetting> FOR_ALL =
      List.of(
          new RankSetting("UCX_DEBUG_SIGNO", "0", "UCX would take SIGHUP"),
          new RankSetting(
              "HWLOC_COMPONENTS", "-opencl", "OpenCL drivers would take signal handlers"),
          new RankSetting(
              "HWLOC_PLUGINS_BLACKLIST",
              "hwloc_opencl,hwloc_gl,hwloc_pci,hwloc_xml_libxml",
              "these are slow to load, and hwloc reads PCI and XML without them"));

  private SignalProtection() {}

  /**
   * For every process that may load a fabric library. One that is no JVM keeps the libraries' crash
   * handlers, which print a backtrace.
   */
  public static List<RankSetting> settings(boolean mayBeJvm) {
    return mayBeJvm ? Stream.concat(FOR_JVMS.stream(), FOR_ALL.stream()).toList() : FOR_ALL;
  }
}
