package org.jmpirun.launcher.gpus;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.gpu.Assignment;

/**
 * One host's GPUs.
 *
 * @param gpus all of one vendor, or all OpenCL CPU devices, in the driver's order
 * @param fault why the job can't use this host's devices; it does not name the host
 * @param masks the vendors' variables that restrict the devices here
 * @param kernelCache the folder of compiled kernels
 */
public record GpuSurvey(
    List<Gpu> gpus, Optional<Fault> fault, Map<String, String> masks, String kernelCache) {

  /** A message, and the exit code that goes with it. */
  public record Fault(int exitCode, String message) {}

  static GpuSurvey of(List<Gpu> gpus, Map<String, String> environment) {
    return new GpuSurvey(
        List.copyOf(gpus),
        Optional.empty(),
        gpus.getFirst().isCpu()
            ? Map.of()
            : VisibleDevices.inForce(gpus.getFirst().vendor(), environment),
        environment.getOrDefault(Assignment.KERNEL_CACHE, ""));
  }

  static GpuSurvey failed(int exitCode, String message) {
    return new GpuSurvey(List.of(), Optional.of(new Fault(exitCode, message)), Map.of(), "");
  }
}
