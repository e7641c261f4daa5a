package org.jmpirun.bench.gpu;

import static org.jmpirun.bench.gpu.Rig.require;
import static org.jmpirun.bench.gpu.Rig.requireFailure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.Grid;

/** Checks, on a CUDA device, that what NVRTC gives can be run. */
record NvrtcChecks(Device device) {
  private static final String SOURCE =
      "extern \"C\" __global__ void arch(int *x) { *x = __CUDA_ARCH__; }";

  /** Code for an older card is what a card gets that is newer than its NVRTC. */
  void architectures() {
    for (String option : List.of("-arch=compute_80", "-arch=sm_80", "-arch=compute_80")) {
      DeviceBuffer x = device.allocate(DataType.INT32, 1);
      device.compile("arch.cu", SOURCE, option).kernel("arch").launch(Grid.of(1), x);
      require(x.readInts()[0] == 800, option + " gave code for " + x.readInts()[0]);
    }
    requireFailure("Leave out -dlto", () -> device.compile("arch.cu", SOURCE, "-dlto"));
  }

  /** NVRTC and its library of built-ins both come from {@code CUDA_HOME}. */
  void toolkit() throws IOException {
    device.compile("arch.cu", SOURCE, "-DNEVER_CACHED=" + System.nanoTime());
    List<String> loaded =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.contains("/libnvrtc"))
            .map(line -> line.substring(line.indexOf('/')))
            .distinct()
            .toList();
    require(
        loaded.size() == 2
            && loaded.stream().allMatch(file -> file.startsWith(System.getenv("CUDA_HOME"))),
        "loaded " + loaded);
  }
}
