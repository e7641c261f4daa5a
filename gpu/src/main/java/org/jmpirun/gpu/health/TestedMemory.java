package org.jmpirun.gpu.health;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Kernel;
import org.jmpirun.gpu.Program;
import org.jmpirun.gpu.compiler.KernelSource;

/**
 * A device's memory, held for {@link MemoryTest}s until the device closes. Each pass covers all of
 * it before the next starts, so that what is read back has left the caches.
 */
public final class TestedMemory {
  private static final int GROUP = 256;
  private static final int BYTES_PER_ITEM = 16;

  /** Sizes are rounded down to a multiple of this. */
  public static final int GRAIN = GROUP * BYTES_PER_ITEM;

  /** The kernels number a buffer's words in 32 bits. */
  private static final long LARGEST_BUFFER = 4L << 30;

  private static final List<MemoryPattern.Shape> SHAPES = List.of(MemoryPattern.Shape.values());

  private final Program kernels;
  private final List<DeviceBuffer> buffers = new ArrayList<>();
  private final DeviceBuffer errors;
  private final Disturbance disturbance;
  private long passes;

  /** Happens between a write and its verification. Tests of the tester plant faults with it. */
  interface Disturbance {
    void strike(List<DeviceBuffer> buffers);
  }

  /**
   * Takes so many bytes of the device's memory.
   *
   * @throws org.jmpirun.gpu.GpuException if they are not free, or the kernels don't compile
   */
  public TestedMemory(Device device, long bytes) {
    this(
        device,
        bytes,
        Math.min(LARGEST_BUFFER, device.support().largestBuffer()),
        source(),
        _ -> {});
  }

  TestedMemory(
      Device device, long bytes, long largestBuffer, String source, Disturbance disturbance) {
    if (bytes < GRAIN) {
      throw new IllegalArgumentException("the memory test needs at least " + GRAIN + " bytes");
    }
    this.disturbance = disturbance;
    kernels = device.compilePortable("memory.cl", source, definitions());
    errors = device.allocate(DataType.INT32, 2);
    for (long left = bytes; left >= GRAIN; left -= buffers.getLast().bytes()) {
      long size = Math.min(left, largestBuffer) / GRAIN * GRAIN;
      buffers.add(device.allocate(DataType.INT32, size / Integer.BYTES));
    }
  }

  static String source() {
    return KernelSource.resource(TestedMemory.class, "memory.cl");
  }

  public long bytes() {
    return buffers.stream().mapToLong(DeviceBuffer::bytes).sum();
  }

  /** How many times all of the memory has been written or read. */
  public long passes() {
    return passes;
  }

  void fill(MemoryPattern pattern) {
    pass("fill", pattern);
  }

  void fillPart(MemoryPattern pattern, boolean markedWords) {
    pass("fill_part", pattern, markedWords ? 1 : 0);
  }

  /** Fills with the pattern, each word of which first goes through a computation that cancels. */
  void fillByLogic(
      MemoryPattern pattern, boolean inLocalMemory, int iterations, int factor, int inverse) {
    String kernel = inLocalMemory ? "logic_in_local_memory" : "logic_in_registers";
    pass(kernel, pattern, iterations, factor, inverse);
  }

  void verify(MemoryPattern pattern) {
    disturbance.strike(buffers);
    pass("verify", pattern, errors);
  }

  /** Verifies the pattern and leaves its complement. */
  void invert(MemoryPattern pattern, boolean downwards) {
    disturbance.strike(buffers);
    pass("invert", pattern, errors, downwards ? 1 : 0);
    passes++;
  }

  /** Waits for the passes so far, and returns the wrong bits found since the last call. */
  long takeErrors() {
    int[] halves = errors.readInts();
    errors.write(new int[2]);
    return Integer.toUnsignedLong(halves[0]) | (long) halves[1] << 32;
  }

  private void pass(String name, MemoryPattern whole, Object... more) {
    Kernel kernel = kernels.kernel(name);
    for (int index = 0; index < buffers.size(); index++) {
      DeviceBuffer buffer = buffers.get(index);
      MemoryPattern pattern = whole.inBuffer(index);
      List<Object> arguments =
          new ArrayList<>(
              List.of(buffer, SHAPES.indexOf(pattern.shape()), pattern.shift(), pattern.mask()));
      arguments.addAll(List.of(more));
      kernel.launch(
          Grid.of(buffer.bytes() / BYTES_PER_ITEM).inGroupsOf(GROUP), arguments.toArray());
    }
    passes++;
  }

  private static String[] definitions() {
    List<String> options = new ArrayList<>(List.of("-DGROUP=" + GROUP));
    for (MemoryPattern.Shape shape : SHAPES) {
      options.add("-D" + shape + "=" + SHAPES.indexOf(shape));
    }
    return options.toArray(String[]::new);
  }
}
