package org.jmpirun.bench.gpu;

import static org.jmpirun.bench.gpu.Rig.require;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Inventory;
import org.jmpirun.gpu.compiler.KernelSource;

/** Runs every built-in of portable source through CUDA and through OpenCL on one card. */
record BuiltInChecks(Device cuda) {
  private static final Grid GRID = Grid.of(16, 6, 4).inGroupsOf(4, 3, 2);
  private static final int ITEMS = 16 * 6 * 4;

  /** Room for each work-item's results: one for each line of the source. */
  private static final int LINES = 128;

  private static final long[] EDGES = {
    0, 1, -1, 0x80, 0x8000, 0x80000000L, 0x7fffffff, Long.MIN_VALUE, Long.MAX_VALUE
  };

  void run() {
    require(cuda.api() == Api.CUDA, "this check compares CUDA with OpenCL");
    String source = KernelSource.resource(BuiltInChecks.class, "built-ins.cl");
    DeviceInfo card = Inventory.discover(System.getenv()).find(cuda.info().id()).orElseThrow();
    try (Device openCl = Device.open(card, Api.OPENCL, System.getenv())) {
      long[] expected = results(openCl, source);
      long[] found = results(cuda, source);
      List<String> lines = source.lines().toList();
      require(
          lines.size() < LINES && LongStream.of(expected).distinct().count() > ITEMS,
          "the kernel's results are not all there");
      int at = Arrays.mismatch(found, expected);
      if (at >= 0) {
        throw new AssertionError(
            "in work-item %d, CUDA gives %x and OpenCL %x for: %s"
                .formatted(at / LINES, found[at], expected[at], lines.get(at % LINES - 1)));
      }
    }
  }

  private static long[] results(Device device, String source) {
    long[] inputs =
        LongStream.concat(LongStream.of(EDGES), new Random(1).longs()).limit(ITEMS).toArray();
    DeviceBuffer in = device.allocate(DataType.INT64, ITEMS).write(inputs);
    DeviceBuffer cells = device.allocate(DataType.INT32, ITEMS);
    DeviceBuffer out = device.allocate(DataType.INT64, ITEMS * LINES);
    device
        .compilePortable("built-ins.cl", source, "-DLINES=" + LINES)
        .kernel("every")
        .launch(GRID, in, cells, out);
    return out.readLongs();
  }
}
