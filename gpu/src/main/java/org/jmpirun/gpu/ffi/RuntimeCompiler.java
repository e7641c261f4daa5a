package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import mpi.ffi.Memory;

/** NVRTC, or hipRTC, which has the same functions under another prefix. */
public abstract sealed class RuntimeCompiler permits Nvrtc, RuntimeCompiler.HipRtc {
  public static final String MISSING =
      "no run-time compiler for this device was found. Install an NVRTC that supports the card and is no newer than the driver, and set CUDA_HOME; or put libnvrtc or libhiprtc on LD_LIBRARY_PATH.";

  final DriverLibrary library;
  private final String prefix;

  RuntimeCompiler(DriverLibrary library, String prefix) {
    this.library = library;
    this.prefix = prefix;
  }

  static Optional<RuntimeCompiler> hiprtc(ExceptionFactory exceptions) {
    return DriverLibrary.load(List.of("libhiprtc.so", "/opt/rocm/lib/libhiprtc.so"), exceptions)
        .map(HipRtc::new);
  }

  /** Compiles a file, or throws with the compiler's log as the message. */
  abstract KernelBinary compile(Path source, List<String> options);

  /** Such as {@code nvrtc 13.0}. */
  String name() {
    return prefix + " " + version();
  }

  String version() {
    // The two ints land in the halves of one word.
    long both = CallMemory.number(out -> call("Version", out, out + Integer.BYTES));
    return (int) both + "." + (both >>> 32);
  }

  /** Compiles a file followed by some text, and hands the program to one of the functions. */
  <T> T build(
      Path source,
      String appendix,
      List<String> options,
      LongFunction<T> compiled,
      LongFunction<T> failed) {
    try (CallMemory scratch = new CallMemory()) {
      long text = scratch.of("#include \"" + source + "\"\n" + appendix);
      long program = CallMemory.number(out -> call("CreateProgram", out, text, 0, 0, 0, 0));
      try {
        int status =
            library.status(
                prefix + "CompileProgram", program, options.size(), scratch.ofStrings(options));
        return (status == 0 ? compiled : failed).apply(program);
      } finally {
        call("DestroyProgram", scratch.ofLongs(program));
      }
    }
  }

  <T> T build(Path source, List<String> options, LongFunction<T> compiled) {
    return build(
        source,
        "",
        options,
        compiled,
        program -> {
          throw library.failure(outputText(program, "ProgramLog"));
        });
  }

  String outputText(long program, String kind) {
    return new String(output(program, kind), UTF_8).replace("\0", "").strip();
  }

  byte[] output(long program, String kind) {
    long size = CallMemory.number(out -> call("Get" + kind + "Size", program, out));
    return size == 0
        ? new byte[0]
        : CallMemory.bytes(size, out -> call("Get" + kind, program, out));
  }

  void call(String function, long... arguments) {
    int status = library.status(prefix + function, arguments);
    if (status != 0) {
      String reason = Memory.getString(library.call(prefix + "GetErrorString", status));
      throw library.failure(prefix + function + " failed: " + reason);
    }
  }

  /** Compiles for the current device, and tells nothing about the kernels' parameters. */
  static final class HipRtc extends RuntimeCompiler {
    private HipRtc(DriverLibrary library) {
      super(library, "hiprtc");
    }

    @Override
    KernelBinary compile(Path source, List<String> options) {
      byte[] code = build(source, options, program -> output(program, "Code"));
      return new KernelBinary(CudaDialect.HIP.name(), code, Map.of());
    }
  }
}
