package org.jmpirun.gpu.ffi;

import java.util.Map;

/** One API's view of the host's devices. */
public sealed interface Driver permits CudaDriver, OpenClDriver {

  /**
   * Loads and starts an API's library, or throws if it is absent, broken or without devices.
   *
   * @param api {@code CUDA}, {@code HIP} or {@code OPENCL}
   */
  static Driver load(String api, Map<String, String> environment, ExceptionFactory exceptions) {
    return DriverLibrary.keepingSignals(
        () ->
            api.equals(OpenClDriver.API)
                ? new OpenClDriver(environment, exceptions)
                : new CudaDriver(CudaDialect.valueOf(api), environment, exceptions));
  }

  int deviceCount();

  DeviceProperties describe(int index);

  /** Opens a device, which messages will call by the label. */
  DriverContext open(int index, String label);
}
