package org.jmpirun.gpu.ffi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mpi.ffi.NativeFunction;

/** The devices of all OpenCL platforms. */
final class OpenClDriver implements Driver {
  static final String API = "OPENCL";

  private static final String LOADER = "libOpenCL.so.1";
  private static final long ALL_DEVICE_TYPES = 0xffffffffL;

  private final DriverLibrary library;
  private final List<OpenClDevice> devices = new ArrayList<>();

  /** A function that lists handles, given its last three arguments. */
  private interface Listing {
    void call(long capacity, long handles, long count);
  }

  OpenClDriver(Map<String, String> environment, ExceptionFactory exceptions) {
    library =
        DriverLibrary.load(List.of(LOADER), exceptions)
            .orElseThrow(() -> exceptions.create(LOADER + " is not installed"));
    Set<Long> platforms =
        new LinkedHashSet<>(
            list((n, out, count) -> library.status("clGetPlatformIDs", n, out, count)));
    if (!environment.containsKey("OCL_ICD_VENDORS")) {
      platforms.addAll(nvidiaPlatforms(exceptions));
    }
    OpenCl cl = new OpenCl(library, HostName.get());
    for (long platform : platforms) {
      Listing listing =
          (n, out, count) ->
              library.status("clGetDeviceIDs", platform, ALL_DEVICE_TYPES, n, out, count);
      list(listing).forEach(handle -> devices.add(new OpenClDevice(cl, platform, handle)));
    }
    if (devices.isEmpty()) {
      throw exceptions.create(
          platforms.isEmpty() ? "no OpenCL platform is installed" : "no platform has a device");
    }
  }

  @Override
  public int deviceCount() {
    return devices.size();
  }

  @Override
  public DeviceProperties describe(int index) {
    return devices.get(index).describe();
  }

  @Override
  public DriverContext open(int index, String label) {
    OpenCl cl = new OpenCl(library, label + " of " + HostName.get());
    return DriverLibrary.keepingSignals(
        () -> new OpenClContext(cl, devices.get(index).handle(), describe(index)));
  }

  /**
   * Containers often get NVIDIA's library without the file that registers it with the loader. A
   * platform carries its own table of functions, so one asked for directly works all the same.
   */
  private static List<Long> nvidiaPlatforms(ExceptionFactory exceptions) {
    try (CallMemory scratch = new CallMemory()) {
      return DriverLibrary.load(List.of("libnvidia-opencl.so.1"), exceptions)
          .map(
              icd ->
                  icd.call("clGetExtensionFunctionAddress", scratch.of("clIcdGetPlatformIDsKHR")))
          .filter(address -> address != 0)
          .map(NativeFunction::new)
          .map(function -> list((n, out, count) -> function.call(n, out, count)))
          .orElse(List.of());
    }
  }

  /** An empty list comes as an error status, which leaves the count at 0. */
  private static List<Long> list(Listing listing) {
    long count = CallMemory.number(out -> listing.call(0, 0, out));
    ByteBuffer bytes =
        ByteBuffer.wrap(CallMemory.bytes(count * Long.BYTES, out -> listing.call(count, out, 0)))
            .order(ByteOrder.nativeOrder());
    List<Long> handles = new ArrayList<>();
    while (bytes.hasRemaining()) {
      handles.add(bytes.getLong());
    }
    return handles;
  }
}
