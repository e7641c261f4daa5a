package org.jmpirun.gpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.gpu.ffi.DeviceProperties;
import org.jmpirun.gpu.ffi.Driver;
import org.jmpirun.gpu.ffi.Nccl;

/**
 * The devices that this process may use. The drivers apply {@code CUDA_VISIBLE_DEVICES} and its
 * like, so hidden devices are left out.
 *
 * @param problems for each API that gave no device, the reason
 */
public record Inventory(List<DeviceInfo> devices, Map<Api, String> problems) {

  /** Loads every driver that is installed. */
  public static Inventory discover(Map<String, String> environment) {
    return discover(List.of(Api.values()), environment);
  }

  static Inventory discover(List<Api> apis, Map<String, String> environment) {
    List<DeviceInfo> views = new ArrayList<>();
    Map<Api, String> problems = new LinkedHashMap<>();
    for (Api api : apis) {
      try {
        views.addAll(describe(api, Driver.load(api.name(), environment, GpuException::new)));
      } catch (GpuException e) {
        problems.put(api, e.getMessage());
      }
    }
    return new Inventory(merge(views), problems);
  }

  /** Gives each device an id, which is the same under every API that shows it. */
  private static List<DeviceInfo> describe(Api api, Driver driver) {
    List<DeviceInfo> described = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    for (int index = 0; index < driver.deviceCount(); index++) {
      DeviceProperties device = driver.describe(index);
      String identity = identity(device).orElse("");
      // A card's tiles or partitions may share its address. A second platform adds no device.
      String scope = identity.isEmpty() ? "" : device.platform() + identity;
      int earlier = seen.merge(scope, 1, Integer::sum) - 1;
      String id =
          identity.isEmpty() ? "opencl:" + earlier : identity + (earlier > 0 ? "/" + earlier : "");
      described.add(DeviceInfo.of(id, api, index, device));
    }
    return described;
  }

  /** For NVIDIA, the form that {@code CUDA_VISIBLE_DEVICES} takes. */
  private static Optional<String> identity(DeviceProperties device) {
    return device
        .uuid()
        .filter(_ -> Vendor.ofPciId(device.pciVendorId()) == Vendor.NVIDIA)
        .map(uuid -> (device.name().contains(" MIG ") ? "MIG-" : "GPU-") + uuid)
        .or(device::pciAddress);
  }

  /** Makes one device of a card that several APIs show. */
  static List<DeviceInfo> merge(List<DeviceInfo> views) {
    Map<String, DeviceInfo> byId = new LinkedHashMap<>();
    views.forEach(view -> byId.merge(view.id(), view, DeviceInfo::merge));
    return List.copyOf(byId.values());
  }

  /** NCCL or RCCL with its version, if this API has one here. Loads it, which takes a while. */
  public static Optional<String> collectiveLibrary(Api api) {
    return Nccl.load(api.name(), GpuException::new).map(Nccl::version);
  }

  public Optional<DeviceInfo> find(String id) {
    return devices.stream().filter(device -> device.id().equalsIgnoreCase(id)).findFirst();
  }
}
