package org.jmpirun.gpu.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.gpu.health.TestedMemory.GRAIN;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.TestDevices;
import org.jmpirun.gpu.health.TestedMemory.Disturbance;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MemoryTestTest {
  @AutoClose private static final Device DEVICE = TestDevices.openPocl();

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @EnumSource
  void healthyMemoryHasNoErrors(MemoryTest test) {
    assertThat(test.run(memory(_ -> {}), random)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void flipsPlantedBeforeEveryReadAreCountedExactly(MemoryTest test) {
    AtomicInteger planted = new AtomicInteger();
    TestedMemory memory =
        memory(
            buffers -> {
              for (DeviceBuffer buffer : buffers) {
                for (long word : new long[] {0, 1 + random.nextInt(1000), buffer.count() - 1}) {
                  int bits = random.nextInt();
                  DeviceBuffer cell = buffer.slice(word, 1);
                  cell.write(new int[] {cell.readInts()[0] ^ bits});
                  planted.addAndGet(Integer.bitCount(bits));
                }
              }
            });

    assertThat(test.run(memory, random)).isPositive().isEqualTo(planted.get());
  }

  @Test
  void aBufferThatMirrorsAnotherFailsTheRandomBlocks() {
    TestedMemory memory = memory(buffers -> DEVICE.stream().copy(buffers.get(0), buffers.get(1)));

    assertThat(MemoryTest.RANDOM_BLOCKS.run(memory, random)).isGreaterThan(GRAIN);
  }

  @Test
  void aFaultInsideTheLogicShowsInItsResult() {
    TestedMemory memory = memory(_ -> {});
    for (boolean inLocalMemory : List.of(false, true)) {
      memory.fillByLogic(MemoryPattern.random(1), inLocalMemory, 1, 3, 5);
      memory.verify(MemoryPattern.random(1));
      assertThat(memory.takeErrors()).isGreaterThan(GRAIN);
    }
  }

  @Test
  void moreErrorsThanFitAnIntAreCounted() {
    TestedMemory memory = new TestedMemory(DEVICE, 16 << 20);
    for (int pass = 0; pass < 33; pass++) {
      memory.verify(MemoryPattern.constant(~0));
    }

    assertThat(memory.takeErrors()).isEqualTo(33L << 27);
  }

  @Test
  void patternsWalkAsDescribed() {
    assertThat(firstWords(MemoryTest.WALKING_ONES_8, 1)).startsWith(0x10080402, 0x01804020);
    assertThat(firstWords(MemoryTest.WALKING_ZEROS_32, 31)).startsWith(0x7fffffff, ~1, ~2);
    assertThat(firstWords(MemoryTest.MEMTEST86_WALKING_BYTES, 4)).containsOnly(0xfdfdfdfd);
    int[] periodic = firstWords(MemoryTest.MODULO_20, 3);
    assertThat(periodic[23]).isEqualTo(periodic[3]).isEqualTo(~periodic[4]);
  }

  @Test
  void theSizeIsSplitIntoBuffersAndRoundedDown() {
    assertThat(memory(_ -> {}).bytes()).isEqualTo(5 * GRAIN);
  }

  /** What the memory starts with before the test's read of that number. */
  private int[] firstWords(MemoryTest test, int read) {
    List<int[]> seen = new ArrayList<>();
    test.run(memory(buffers -> seen.add(buffers.getFirst().slice(0, 40).readInts())), random);
    return seen.get(read);
  }

  private static TestedMemory memory(Disturbance disturbance) {
    return new TestedMemory(DEVICE, 5 * GRAIN + 1, 2 * GRAIN, TestedMemory.source(), disturbance);
  }
}
