package org.jmpirun.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jmpirun.gpu.compiler.KernelCache;
import org.jmpirun.gpu.ffi.HostName;
import org.jmpirun.gpu.ffi.KernelBinary;

/** One of a rank's devices, as the launcher's variables describe it. */
record AssignedDevice(DeviceInfo info, Api api, Optional<KernelBinary> kernels) {

  static AssignedDevice find(int index, Map<String, String> environment) {
    List<String> ids = Assignment.list(environment, Assignment.GPUS);
    if (ids.isEmpty()) {
      throw new GpuException(
          "this rank, on %s, has no device. Start the job with --gpus-per-rank or --ranks-per-gpu."
              .formatted(HostName.get()));
    }
    if (index < 0 || index >= ids.size()) {
      throw new IllegalArgumentException(
          "no device %d: this rank has %d. Raise --gpus-per-rank.".formatted(index, ids.size()));
    }
    Optional<KernelBinary> kernels = kernels(index, environment);
    List<Api> apis =
        kernels
            .map(binary -> Api.valueOf(binary.api()))
            .or(() -> Assignment.api(environment))
            .map(List::of)
            .orElse(List.of(Api.values()));
    List<String> reasons = new ArrayList<>();
    // One API at a time, so that a CUDA rank never loads the OpenCL platforms.
    for (Api api : apis) {
      Inventory inventory = Inventory.discover(List.of(api), environment);
      Optional<DeviceInfo> found = locate(ids.get(index), ids, inventory);
      if (found.isPresent()) {
        return new AssignedDevice(found.get(), api, kernels);
      }
      List<String> visible = inventory.devices().stream().map(DeviceInfo::id).toList();
      reasons.add(api + ": " + inventory.problems().getOrDefault(api, "shows only " + visible));
    }
    throw new GpuException(
        "device %s is not visible on %s (%s). Check the driver, and variables that hide devices."
            .formatted(ids.get(index), HostName.get(), String.join("; ", reasons)));
  }

  /**
   * Partitions at one address are numbered among those that are visible. Where a mask leaves a rank
   * just its own, the launcher's numbers no longer hold, but their order does.
   */
  private static Optional<DeviceInfo> locate(String id, List<String> ownIds, Inventory inventory) {
    String address = id.split("/", 2)[0];
    Predicate<String> atAddress = other -> other.split("/", 2)[0].equals(address);
    List<String> own = ownIds.stream().filter(atAddress).toList();
    List<DeviceInfo> visible =
        inventory.devices().stream().filter(device -> atAddress.test(device.id())).toList();
    return visible.size() == own.size()
        ? Optional.of(visible.get(own.indexOf(id)).withId(id))
        : inventory.find(id);
  }

  private static Optional<KernelBinary> kernels(int index, Map<String, String> environment) {
    List<String> keys = Assignment.list(environment, Assignment.KERNELS);
    if (index >= keys.size()) {
      return Optional.empty();
    }
    Optional<KernelBinary> kernels = KernelCache.of(environment).find(keys.get(index));
    if (kernels.isEmpty()) {
      throw new GpuException(
          "the job's compiled kernels are gone from %s on %s. Start the job again."
              .formatted(environment.get(Assignment.KERNEL_CACHE), HostName.get()));
    }
    return kernels;
  }
}
