package org.jmpirun.gpu.compiler;

import java.util.regex.Pattern;

/** Makes a subset of OpenCL C into source that NVRTC and hipRTC take. */
public final class PortableSource {
  /** Lets NVRTC take functions without {@code __device__}. */
  public static final String NVRTC_OPTION = "--device-as-default-execution-space";

  /**
   * In {@code __local int *p} each work-item has its own pointer. The header would make it {@code
   * __shared__ int *p}, which is one pointer for the whole group, and a macro can't tell the two
   * uses apart.
   */
  private static final Pattern LOCAL_POINTER =
      Pattern.compile("\\b__local\\b(?=[\\w \\t]*\\(?[ \\t]*\\*)");

  private PortableSource() {}

  public static String toCuda(String openCl) {
    return KernelSource.resource(PortableSource.class, "opencl-on-cuda.h")
        + "#line 1\n"
        + LOCAL_POINTER.matcher(openCl).replaceAll("");
  }
}
