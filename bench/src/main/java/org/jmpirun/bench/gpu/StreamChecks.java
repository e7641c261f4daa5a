package org.jmpirun.bench.gpu;

import static org.jmpirun.bench.gpu.Rig.require;
import static org.jmpirun.bench.gpu.Rig.requireFailure;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.DeviceEvent;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Kernel;
import org.jmpirun.gpu.Stream;

/** Checks events, and slices as arguments of kernels. */
record StreamChecks(Device device) {
  private static final String ADD =
      """
      __kernel void add(__global int *to, __global const int *from, int count) {
        if (get_global_id(0) < count) to[get_global_id(0)] += from[get_global_id(0)];
      }
      """;

  /** Needs no kernel. The device's time for the fill lies within the host's time around it. */
  void events() {
    DeviceBuffer large = device.allocate(DataType.INT32, 1 << 22);
    long before = System.nanoTime();
    DeviceEvent start = device.stream().record();
    device.stream().clear(large);
    try (start;
        DeviceEvent end = device.stream().record();
        Stream other = device.newStream()) {
      other.waitFor(end);
      other.read(large.slice(0, 1), MemorySegment.ofArray(new int[1]));
      require(end.isDone(), "a stream did not wait for the event");
      Duration onDevice = end.since(start);
      Duration onHost = Duration.ofNanos(System.nanoTime() - before);
      // No memory takes 16 MiB in a microsecond.
      require(
          onDevice.toNanos() > 1000 && onDevice.compareTo(onHost) <= 0,
          onDevice + " on the device, but " + onHost + " on the host");
    }
    requireFailure("event is closed", start::synchronize);
  }

  /** Starts at 0, at multiples of any driver's alignment, and at none. */
  void slices() {
    Kernel add = device.compilePortable("add.cl", ADD).kernel("add");
    int count = 100;
    int[][] pairs = {{0, 1024}, {2048, 0}, {1024, 2048}, {3, 1024}, {0, 101}, {7, 7}, {901, 1}};
    for (int[] starts : pairs) {
      int[] expected = IntStream.range(0, 3000).toArray();
      try (DeviceBuffer x = device.allocate(DataType.INT32, expected.length).write(expected)) {
        add.launch(Grid.of(count), x.slice(starts[0], count), x.slice(starts[1], count), count);
        add.launch(Grid.of(1), x.slice(expected.length, 0), x, 0);
        IntStream.range(0, count).forEach(i -> expected[starts[0] + i] += starts[1] + i);
        require(Arrays.equals(x.readInts(), expected), "slices at " + Arrays.toString(starts));
      }
    }
  }
}
