package org.jmpirun.gpu.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.ApiSupport;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.gpu.compiler.KernelSource;
import org.jmpirun.gpu.ffi.RuntimeCompiler;

/**
 * One way to build a job's kernels, and what it needs of a device.
 *
 * @param options for the compiler
 * @param vendors any of these; empty for all
 * @param openClC the version of the language, such as {@code 3.0}
 * @param computeCapability the least that will do, in tenths: 90 for 9.0, and 0 for any device
 * @param features OpenCL extensions and optional features
 */
public record KernelVariant(
    String name,
    Api api,
    KernelSource source,
    List<String> options,
    List<Vendor> vendors,
    Optional<String> openClC,
    int computeCapability,
    List<String> features) {

  private static final String NVIDIA_ARCHITECTURE = "sm_";

  /** A variant that needs only its API. */
  public static KernelVariant of(String name, Api api, KernelSource source) {
    return new KernelVariant(
        name, api, source, List.of(), List.of(), Optional.empty(), 0, List.of());
  }

  /** Each requirement that the device misses, in words; empty if the variant fits. */
  public List<String> misses(DeviceInfo device) {
    List<String> misses = new ArrayList<>();
    if (!vendors.isEmpty() && !vendors.contains(device.vendor())) {
      misses.add("needs vendor " + either(vendors) + ", but the device's is " + device.vendor());
    }
    int capability = capability(device);
    if (capability < computeCapability) {
      misses.add(
          "needs compute capability %s, but the device has %s"
              .formatted(computeCapability / 10.0, capability == 0 ? "none" : capability / 10.0));
    }
    device
        .support(api)
        .ifPresentOrElse(
            support -> misses.addAll(misses(support)),
            () -> {
              List<Api> offered = device.apis().stream().map(ApiSupport::api).toList();
              misses.add("needs " + api + ", but the device offers " + either(offered));
            });
    return misses;
  }

  List<String> compilerOptions() {
    List<String> all = new ArrayList<>(options);
    openClC.ifPresent(version -> all.add("-cl-std=CL" + version));
    return all;
  }

  private List<String> misses(ApiSupport support) {
    List<String> misses = new ArrayList<>();
    if (support.compiler().isEmpty()) {
      misses.add(api == Api.OPENCL ? "the platform has no compiler" : RuntimeCompiler.MISSING);
    }
    if (openClC.isPresent() && !support.languageVersions().contains(openClC.get())) {
      misses.add(
          "needs OpenCL C %s, but the device has %s"
              .formatted(openClC.get(), String.join(", ", support.languageVersions())));
    }
    features.stream()
        .filter(feature -> !support.features().contains(feature))
        .forEach(feature -> misses.add("needs " + feature + ", which the device lacks"));
    return misses;
  }

  private static int capability(DeviceInfo device) {
    return device.architecture().startsWith(NVIDIA_ARCHITECTURE)
        ? Integer.parseInt(device.architecture().substring(NVIDIA_ARCHITECTURE.length()))
        : 0;
  }

  private static String either(List<?> choices) {
    return String.join(" or ", choices.stream().map(Object::toString).toList());
  }
}
