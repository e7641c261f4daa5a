package org.jmpirun.gpu.ffi;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.gpu.GpuException;

/** The NVRTC 13 that {@code bin/test} installs. It needs no GPU. */
final class RealNvrtc {
  private RealNvrtc() {}

  /** Outside CI, a missing one skips the test. */
  static Path home() {
    String data =
        System.getenv().getOrDefault("XDG_DATA_HOME", System.getenv("HOME") + "/.local/share");
    Path home = Path.of(data, "jmpirun/test/nvrtc");
    assumeTrue(Files.isDirectory(home) || System.getenv("CI") != null, "NVRTC is not installed");
    return home;
  }

  static Optional<RuntimeCompiler> find(Path home, int capability) {
    return Nvrtc.find(13, capability, Map.of("CUDA_HOME", home.toString()), GpuException::new);
  }

  static KernelBinary compile(Path home, int capability, String source, String... options)
      throws IOException {
    Path file = Files.createTempFile(Path.of("target").toAbsolutePath(), "kernel", ".cu");
    try {
      return find(home, capability)
          .orElseThrow()
          .compile(Files.writeString(file, source), List.of(options));
    } finally {
      Files.delete(file);
    }
  }
}
