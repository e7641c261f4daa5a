package org.jmpirun.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The IPC back end's kernels, with three stretches of one buffer standing in for three ranks. */
class IpcKernelsTest {
  private static final int RANKS = 3;
  private static final int STRIDE = 256;

  /** Runs on Oclgrind, which compiles fast enough to try every build. */
  public static void main(String[] arguments) {
    try (Device device = Oclgrind.open()) {
      Ranks ranks = new Ranks(device);
      for (DataType type : DataType.values()) {
        for (Reduction reduction : Reduction.values()) {
          ranks.checkReduce(type, reduction);
        }
      }
      ranks.checkTranspose(32);
      ranks.checkTranspose(7);
    }
  }

  @Test
  void everyBuildGivesTheHostsBitsWithoutARace() throws Exception {
    assertThat(Oclgrind.races(IpcKernelsTest.class)).isEmpty();
  }

  @Test
  void anOptimizingCompilerGivesTheSame() {
    try (Device device = TestDevices.openPocl()) {
      new Ranks(device).checkReduce(DataType.BFLOAT16, Reduction.AVERAGE);
    }
  }

  private static final class Ranks {
    private final Random random = new Random(1);
    private final DeviceBuffer buffer;
    private final IpcKernels kernels;
    private final long base;

    Ranks(Device device) {
      buffer = device.allocate(DataType.INT8, RANKS * STRIDE);
      kernels = new IpcKernels(new DeviceContext(device));
      DeviceBuffer address = device.allocate(DataType.INT64, 1);
      String source = "__kernel void at(__global char *p, __global ulong *a) { *a = (ulong)p; }";
      device
          .compile("at.cl", source)
          .kernel("at")
          .launch(Grid.of(1).inGroupsOf(1), buffer, address);
      base = address.readLongs()[0];
    }

    /** In place: wide accesses with a tail, then addresses that allow none. */
    void checkReduce(DataType type, Reduction reduction) {
      for (int shift : new int[] {0, type.bytes()}) {
        int bytes = 160 + type.bytes();
        byte[] memory = fill(type);
        List<MemorySegment> inputs =
            IntStream.range(0, RANKS)
                .mapToObj(r -> MemorySegment.ofArray(memory).asSlice(r * STRIDE + shift, bytes))
                .toList();
        byte[] result = HostReductionTest.reduce(type, reduction, inputs);
        inputs.forEach(input -> input.copyFrom(MemorySegment.ofArray(result)));
        kernels.reduce(type, reduction, addresses(shift), addresses(shift), bytes);
        assertThat(buffer.readBytes()).as("%s of %s", reduction, type).isEqualTo(memory);
      }
    }

    void checkTranspose(int block) {
      byte[] before = fill(DataType.INT8);
      byte[] after = before.clone();
      for (int from = 0; from < RANKS; from++) {
        for (int to = 0; to < RANKS; to++) {
          System.arraycopy(
              before, from * STRIDE + to * block, after, to * STRIDE + from * block, block);
        }
      }
      kernels.transpose(DataType.INT8, addresses(0), addresses(0), block);
      assertThat(buffer.readBytes()).isEqualTo(after);
    }

    /** Random bits, but with exponents that give no NaN, whose payload is the hardware's choice. */
    private byte[] fill(DataType type) {
      byte[] bytes = new byte[RANKS * STRIDE];
      random.nextBytes(bytes);
      for (int top = type.bytes() - 1; top < bytes.length; top += type.bytes()) {
        bytes[top] = (byte) (bytes[top] & 0x83 | 0x3c);
      }
      buffer.write(bytes);
      return bytes;
    }

    private long[] addresses(int shift) {
      return LongStream.range(0, RANKS).map(rank -> base + rank * STRIDE + shift).toArray();
    }
  }
}
