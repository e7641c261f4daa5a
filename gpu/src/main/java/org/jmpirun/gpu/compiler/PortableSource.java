package org.jmpirun.gpu.compiler;

import java.util.List;

/** Makes a subset of OpenCL C into source that NVRTC and hipRTC take. */
public final class PortableSource {
  /** Lets NVRTC take functions without {@code __device__}. */
  public static final String NVRTC_OPTION = "--device-as-default-execution-space";

  private PortableSource() {}

  /** The options are those that it will be compiled with. */
  public static String toCuda(String openCl, List<String> options) {
    return KernelSource.resource(PortableSource.class, "opencl-on-cuda.h")
        + "#line 1\n"
        + LocalQualifiers.toCuda(openCl, options);
  }
}
