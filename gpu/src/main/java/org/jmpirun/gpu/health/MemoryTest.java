package org.jmpirun.gpu.health;

import java.math.BigInteger;
import java.util.random.RandomGenerator;
import org.jmpirun.gpu.health.MemoryPattern.Shape;

/** The tests of a device's memory and integer logic. */
public enum MemoryTest {
  INVERSIONS_OF_ONES_AND_ZEROS("moving inversions, ones and zeros"),
  RANDOM_INVERSIONS("moving inversions, random patterns"),
  MEMTEST86_WALKING_BYTES("walking 8-bit, as in Memtest86"),
  WALKING_ZEROS_8("true walking zeros, 8-bit"),
  WALKING_ONES_8("true walking ones, 8-bit"),
  WALKING_ZEROS_32("true walking zeros, 32-bit"),
  WALKING_ONES_32("true walking ones, 32-bit"),
  RANDOM_BLOCKS("random blocks"),
  MODULO_20("modulo-20"),
  LOGIC_1("logic in registers, 1 iteration"),
  LOGIC_4("logic in registers, 4 iterations"),
  LOCAL_LOGIC_1("logic in local memory, 1 iteration"),
  LOCAL_LOGIC_4("logic in local memory, 4 iterations");

  private static final int RANDOM_PATTERNS = 8;
  private static final int PERIOD = 20;

  private final String title;

  MemoryTest(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** Returns how many bits were read back wrong. */
  public long run(TestedMemory memory, RandomGenerator random) {
    switch (this) {
      case INVERSIONS_OF_ONES_AND_ZEROS -> {
        moveInversions(memory, 0);
        moveInversions(memory, ~0);
      }
      case RANDOM_INVERSIONS ->
          random.ints(RANDOM_PATTERNS).forEach(word -> moveInversions(memory, word));
      case MEMTEST86_WALKING_BYTES -> {
        for (int bit = 0; bit < Byte.SIZE; bit++) {
          moveInversions(memory, 0x01010101 << bit);
        }
      }
      case WALKING_ZEROS_8 -> walk(memory, Shape.WALKING_BYTES, Byte.SIZE, ~0);
      case WALKING_ONES_8 -> walk(memory, Shape.WALKING_BYTES, Byte.SIZE, 0);
      case WALKING_ZEROS_32 -> walk(memory, Shape.WALKING_WORDS, Integer.SIZE, ~0);
      case WALKING_ONES_32 -> walk(memory, Shape.WALKING_WORDS, Integer.SIZE, 0);
      case RANDOM_BLOCKS ->
          random
              .ints(RANDOM_PATTERNS)
              .forEach(seed -> fillAndVerify(memory, MemoryPattern.random(seed)));
      case MODULO_20 -> modulo(memory, random.nextInt());
      case LOGIC_1 -> logic(memory, random, false, 1);
      case LOGIC_4 -> logic(memory, random, false, 4);
      case LOCAL_LOGIC_1 -> logic(memory, random, true, 1);
      case LOCAL_LOGIC_4 -> logic(memory, random, true, 4);
    }
    return memory.takeErrors();
  }

  private static void moveInversions(TestedMemory memory, int word) {
    MemoryPattern pattern = MemoryPattern.constant(word);
    memory.fill(pattern);
    memory.invert(pattern, false);
    memory.invert(pattern.complement(), true);
    memory.verify(pattern);
  }

  private static void walk(TestedMemory memory, Shape shape, int bits, int mask) {
    for (int shift = 0; shift < bits; shift++) {
      fillAndVerify(memory, new MemoryPattern(shape, shift, mask));
    }
  }

  private static void fillAndVerify(TestedMemory memory, MemoryPattern pattern) {
    memory.fill(pattern);
    memory.verify(pattern);
  }

  /** Every twentieth word must outlast two writes of its complement all around it. */
  private static void modulo(TestedMemory memory, int word) {
    for (int offset = 0; offset < PERIOD; offset++) {
      MemoryPattern pattern = new MemoryPattern(Shape.PERIODIC, offset, word);
      memory.fillPart(pattern, true);
      memory.fillPart(pattern, false);
      memory.fillPart(pattern, false);
      memory.verify(pattern);
    }
  }

  private static void logic(
      TestedMemory memory, RandomGenerator random, boolean inLocalMemory, int iterations) {
    MemoryPattern pattern = MemoryPattern.random(random.nextInt());
    int factor = random.nextInt() | 1;
    int inverse = BigInteger.valueOf(factor).modInverse(BigInteger.TWO.pow(32)).intValue();
    memory.fillByLogic(pattern, inLocalMemory, iterations, factor, inverse);
    memory.verify(pattern);
  }
}
