package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.ffi.SharedLibrary;

/** NVIDIA's run-time compiler, chosen for one device. Compute capabilities are in tenths: 90. */
final class Nvrtc extends RuntimeCompiler {
  private static final String DEFAULT_TOOLKIT = "/usr/local/cuda";
  private static final int OLDEST_CUDA = 11;

  private final String toolkit;
  private final int capability;

  /** The newest architecture that this compiler knows and the device can run; 0 if none. */
  private final int target;

  private Nvrtc(DriverLibrary library, String toolkit, int capability) {
    super(library, "nvrtc");
    this.toolkit = toolkit;
    this.capability = capability;
    target = architectures().filter(known -> known <= capability).max().orElse(0);
  }

  /**
   * The newest NVRTC that the driver can load code from and that knows the device. Failing that,
   * the newest that knows an older device, whose PTX the driver will translate.
   */
  static Optional<RuntimeCompiler> find(
      int driverMajor,
      int capability,
      Map<String, String> environment,
      ExceptionFactory exceptions) {
    String named = environment.getOrDefault("CUDA_HOME", "");
    String toolkit = named.isEmpty() ? DEFAULT_TOOLKIT : named;
    // An empty folder stands for the library path, which only a toolkit that was named comes
    // before.
    List<String> folders = new ArrayList<>(List.of(toolkit + "/lib64/", toolkit + "/lib/"));
    folders.add(named.isEmpty() ? 0 : folders.size(), "");
    Optional<RuntimeCompiler> forOlderDevices = Optional.empty();
    for (int major = driverMajor; major >= OLDEST_CUDA; major--) {
      for (String folder : folders) {
        String name = folder + "libnvrtc.so." + (major == OLDEST_CUDA ? "11.2" : major);
        Optional<Nvrtc> found =
            DriverLibrary.load(List.of(name), exceptions)
                .map(library -> new Nvrtc(library, toolkit, capability));
        if (found.isEmpty() || found.get().target == 0) {
          continue;
        }
        // NVRTC opens this by its soname, which finds it off the library path only if it is loaded.
        var _ = SharedLibrary.open(folder + "libnvrtc-builtins.so." + found.get().version());
        if (found.get().target == capability) {
          return Optional.of(found.get());
        }
        forOlderDevices = forOlderDevices.or(() -> found);
      }
    }
    return forOlderDevices;
  }

  @Override
  KernelBinary compile(Path source, List<String> options) {
    return build(
        source,
        withDefaults(options, target == capability ? "sm_" : "compute_"),
        program -> {
          String ptx = outputText(program, "PTX");
          byte[] code = loadable(output(program, "CUBIN"), ptx);
          return new KernelBinary(CudaDialect.CUDA.name(), code, signatures(source, options, ptx));
        });
  }

  /**
   * A cubin runs only within its major version, and a virtual architecture gives none. PTX runs on
   * every later device.
   */
  private byte[] loadable(byte[] cubin, String ptx) {
    int compiledFor =
        Ptx.target(ptx)
            .orElseThrow(
                () ->
                    library.failure(
                        "these options give no code that a device can load. Leave out -dlto and its like."));
    if (compiledFor > capability) {
      throw library.failure(
          "the options ask for sm_%d, but the device is an sm_%d. Leave out -arch, or lower it."
              .formatted(compiledFor, capability));
    }
    return cubin.length > 0 && compiledFor / 10 == capability / 10
        ? cubin
        : (ptx + '\0').getBytes(UTF_8);
  }

  /** PTX has only the parameters' sizes. For their types, the source is compiled once more. */
  private Map<String, List<KernelParameter>> signatures(
      Path source, List<String> options, String ptx) {
    CudaSignatures signatures = new CudaSignatures(Ptx.signatures(ptx));
    String answer =
        build(
            source,
            signatures.query(),
            withDefaults(options, "compute_"),
            program -> outputText(program, "PTX"),
            _ -> "");
    return signatures.withTypesFrom(answer);
  }

  private List<String> withDefaults(List<String> options, String architectureKind) {
    Stream<String> defaults = Stream.of("-I" + toolkit + "/include");
    if (options.stream()
        .noneMatch(o -> o.startsWith("-arch") || o.startsWith("--gpu-architecture"))) {
      defaults =
          Stream.concat(defaults, Stream.of("--gpu-architecture=" + architectureKind + target));
    }
    return Stream.concat(defaults, options.stream()).toList();
  }

  private IntStream architectures() {
    int count = (int) CallMemory.number(out -> call("GetNumSupportedArchs", out));
    byte[] bytes =
        CallMemory.bytes((long) count * Integer.BYTES, out -> call("GetSupportedArchs", out));
    IntBuffer known = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer();
    return IntStream.range(0, count).map(known::get);
  }
}
