package org.jmpirun.gpu.ffi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;

/**
 * What one driver says about a device; the public {@code DeviceInfo} explains each part.
 *
 * @param platform which OpenCL platform shows the device; 0 under CUDA and HIP
 */
public record DeviceProperties(
    long platform,
    String name,
    int pciVendorId,
    boolean isCpu,
    String architecture,
    Optional<String> uuid,
    Optional<String> pciAddress,
    long memoryBytes,
    OptionalInt nominalBandwidth,
    int computeUnits,
    String driver,
    Optional<String> compiler,
    long largestBuffer,
    int largestGroup,
    List<String> languageVersions,
    List<String> features) {

  static String uuid(ByteBuffer bytes) {
    bytes.order(ByteOrder.BIG_ENDIAN);
    return new UUID(bytes.getLong(), bytes.getLong()).toString();
  }
}
