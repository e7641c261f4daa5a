package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpi.ffi.Memory;

/** NVRTC, or hipRTC, which has the same functions under another prefix. */
public final class RuntimeCompiler {
  public static final String MISSING =
      "no run-time compiler was found. Install the CUDA toolkit's NVRTC and set CUDA_HOME, or put"
          + " libnvrtc or libhiprtc on LD_LIBRARY_PATH.";

  private static final int OLDEST_CUDA = 11;

  private final DriverLibrary library;
  private final CudaDialect api;
  private final String prefix;
  private final List<String> standardOptions;

  private RuntimeCompiler(
      DriverLibrary library, CudaDialect api, String prefix, List<String> standardOptions) {
    this.library = library;
    this.api = api;
    this.prefix = prefix;
    this.standardOptions = standardOptions;
  }

  /** The newest NVRTC whose code a driver of this major version can load. */
  static Optional<RuntimeCompiler> nvrtc(
      int driverMajor, Map<String, String> environment, ExceptionFactory exceptions) {
    String toolkit = environment.getOrDefault("CUDA_HOME", "/usr/local/cuda");
    List<String> names = new ArrayList<>();
    for (int major = driverMajor; major >= OLDEST_CUDA; major--) {
      String soname = "libnvrtc.so." + (major == OLDEST_CUDA ? "11.2" : major);
      names.add(soname);
      names.add(toolkit + "/lib64/" + soname);
    }
    List<String> headers = List.of("-I" + toolkit + "/include");
    return DriverLibrary.load(names, exceptions)
        .map(found -> new RuntimeCompiler(found, CudaDialect.CUDA, "nvrtc", headers));
  }

  static Optional<RuntimeCompiler> hiprtc(ExceptionFactory exceptions) {
    return DriverLibrary.load(List.of("libhiprtc.so", "/opt/rocm/lib/libhiprtc.so"), exceptions)
        .map(found -> new RuntimeCompiler(found, CudaDialect.HIP, "hiprtc", List.of()));
  }

  String version() {
    // The two ints land in the halves of one word.
    long both = CallMemory.number(out -> call("Version", out, out + Integer.BYTES));
    return prefix + " " + (int) both + "." + (both >>> 32);
  }

  KernelBinary compile(Path source, List<String> options, String architecture) {
    List<String> all = new ArrayList<>(standardOptions);
    if (api == CudaDialect.CUDA && options.stream().noneMatch(RuntimeCompiler::namesArchitecture)) {
      all.add("--gpu-architecture=" + architecture);
    }
    all.addAll(options);
    try (CallMemory scratch = new CallMemory()) {
      long text = scratch.of("#include \"" + source + "\"\n");
      long program = CallMemory.number(out -> call("CreateProgram", out, text, 0, 0, 0, 0));
      try {
        long words = scratch.ofStrings(all);
        if (library.status(prefix + "CompileProgram", program, all.size(), words) != 0) {
          throw library.failure(outputText(program, "ProgramLog"));
        }
        return api == CudaDialect.CUDA
            ? new KernelBinary(
                api.name(), output(program, "CUBIN"), Ptx.signatures(outputText(program, "PTX")))
            : new KernelBinary(api.name(), output(program, "Code"), Map.of());
      } finally {
        call("DestroyProgram", scratch.ofLongs(program));
      }
    }
  }

  private static boolean namesArchitecture(String option) {
    return option.startsWith("-arch") || option.startsWith("--gpu-architecture");
  }

  private String outputText(long program, String kind) {
    return new String(output(program, kind), UTF_8).replace("\0", "").strip();
  }

  private byte[] output(long program, String kind) {
    long size = CallMemory.number(out -> call("Get" + kind + "Size", program, out));
    return CallMemory.bytes(size, out -> call("Get" + kind, program, out));
  }

  private void call(String function, long... arguments) {
    int status = library.status(prefix + function, arguments);
    if (status != 0) {
      String reason = Memory.getString(library.call(prefix + "GetErrorString", status));
      throw library.failure(prefix + function + " failed: " + reason);
    }
  }
}
