package org.jmpirun.gpu;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jmpirun.gpu.ffi.DeviceProperties;

/**
 * One device of a host.
 *
 * @param id names the device in {@code JMPIRUN_GPUS}, whatever else is visible: NVIDIA's {@code
 *     GPU-uuid}, else the PCI address, with {@code /N} for further devices at that address, else
 *     {@code opencl:N}
 * @param isCpu whether this is an OpenCL device that runs on the host's processor
 * @param architecture such as {@code sm_90} or {@code gfx90a}; else {@code cpu} or {@code generic}
 * @param pciAddress as sysfs spells it: {@code 0000:3b:00.0}
 * @param nominalBandwidth of the memory, in GB/s
 * @param apis never empty, the preferred one first
 */
public record DeviceInfo(
    String id,
    String name,
    Vendor vendor,
    boolean isCpu,
    String architecture,
    Optional<String> uuid,
    Optional<String> pciAddress,
    long memoryBytes,
    OptionalInt nominalBandwidth,
    int computeUnits,
    List<ApiSupport> apis) {

  static DeviceInfo of(String id, Api api, int index, DeviceProperties device) {
    ApiSupport support =
        new ApiSupport(
            api,
            index,
            device.driver(),
            device.compiler(),
            device.largestBuffer(),
            device.largestGroup(),
            device.languageVersions(),
            device.features());
    return new DeviceInfo(
        id,
        device.name(),
        Vendor.ofPciId(device.pciVendorId()),
        device.isCpu(),
        device.architecture(),
        device.uuid(),
        device.pciAddress(),
        device.memoryBytes(),
        device.nominalBandwidth(),
        device.computeUnits(),
        List.of(support));
  }

  public Optional<ApiSupport> support(Api api) {
    return apis.stream().filter(support -> support.api() == api).findFirst();
  }

  /** How messages name the device. */
  public String label() {
    return name + " (" + id + ")";
  }

  DeviceInfo withId(String otherId) {
    return new DeviceInfo(
        otherId,
        name,
        vendor,
        isCpu,
        architecture,
        uuid,
        pciAddress,
        memoryBytes,
        nominalBandwidth,
        computeUnits,
        apis);
  }

  /** Adds what another API knows about the same card. */
  DeviceInfo merge(DeviceInfo other) {
    return new DeviceInfo(
        id,
        name,
        vendor,
        isCpu,
        architecture,
        uuid.or(other::uuid),
        pciAddress.or(other::pciAddress),
        memoryBytes,
        nominalBandwidth.isPresent() ? nominalBandwidth : other.nominalBandwidth,
        computeUnits,
        Stream.concat(apis.stream(), other.apis.stream().filter(s -> support(s.api()).isEmpty()))
            .toList());
  }
}
