package org.jmpirun.gpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jmpirun.gpu.compiler.KernelSource;

/** Queues the kernels of {@code combine.cl}, each compiled when it is first needed. */
final class IpcKernels implements AutoCloseable {
  static final int MOST_RANKS = 32;

  private static final int PACK_BYTES = 16;

  private record Build(DataType type, Reduction reduction) {}

  private record Loaded(Program program, Kernel combine, Kernel transpose) {}

  private final DeviceContext device;
  private final Map<Build, Loaded> loaded = new HashMap<>();

  IpcKernels(DeviceContext device) {
    this.device = device;
  }

  /** Writes the combination of the inputs to every output. An output may be an input too. */
  void reduce(DataType type, Reduction reduction, long[] inputs, long[] outputs, long bytes) {
    long packs = packs(inputs, outputs, bytes, 0);
    long items = items(type, bytes, packs);
    load(type, reduction)
        .combine()
        .launch(
            device.stream(),
            Grid.of(items),
            table(inputs, outputs),
            inputs.length,
            outputs.length,
            packs,
            items);
  }

  /** Copies the input to every output. */
  void spread(DataType type, long input, long[] outputs, long bytes) {
    reduce(carrier(type), Reduction.SUM, new long[] {input}, outputs, bytes);
  }

  /** Copies block j of input i to block i of output j. Input i may be output i. */
  void transpose(DataType type, long[] inputs, long[] outputs, long blockBytes) {
    long packs = packs(inputs, outputs, blockBytes, blockBytes);
    long items = items(carrier(type), blockBytes, packs);
    Grid grid = Grid.of(items, inputs.length).inGroupsOf(256, 1);
    load(carrier(type), Reduction.SUM)
        .transpose()
        .launch(device.stream(), grid, table(inputs, outputs), blockBytes, packs, items);
  }

  @Override
  public void close() {
    loaded.values().forEach(kernels -> kernels.program().close());
  }

  private Loaded load(DataType type, Reduction reduction) {
    return loaded.computeIfAbsent(new Build(type, reduction), this::compile);
  }

  private Loaded compile(Build build) {
    Program program =
        device
            .owner()
            .compilePortable(
                "combine.cl",
                KernelSource.resource(IpcKernels.class, "combine.cl"),
                "-D" + build.type().name(),
                "-D" + build.reduction().name(),
                "-DMOST_RANKS=" + MOST_RANKS);
    return new Loaded(program, program.kernel("combine"), program.kernel("transpose"));
  }

  /** Data that is only moved travels as integers, which keeps every bit of a NaN. */
  private static DataType carrier(DataType type) {
    return type.bytes() % Integer.BYTES == 0 ? DataType.INT32 : DataType.INT8;
  }

  /** How many wide accesses the data allows: none, unless every address is aligned for them. */
  private static long packs(long[] inputs, long[] outputs, long bytes, long stride) {
    long addressBits = stride;
    for (long address : inputs) {
      addressBits |= address;
    }
    for (long address : outputs) {
      addressBits |= address;
    }
    return addressBits % PACK_BYTES == 0 ? bytes / PACK_BYTES : 0;
  }

  private static long items(DataType type, long bytes, long packs) {
    return packs + (bytes - packs * PACK_BYTES) / type.bytes();
  }

  private static byte[] table(long[] inputs, long[] outputs) {
    ByteBuffer table =
        ByteBuffer.allocate(2 * MOST_RANKS * Long.BYTES).order(ByteOrder.nativeOrder());
    table.asLongBuffer().put(0, inputs).put(MOST_RANKS, outputs);
    return table.array();
  }
}
