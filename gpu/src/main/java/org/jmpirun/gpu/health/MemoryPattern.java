package org.jmpirun.gpu.health;

/**
 * What every word of memory should hold: a shape that depends on the word's place, xor a mask.
 *
 * @param shift moves the shape along; for {@link Shape#RANDOM}, the seed
 */
record MemoryPattern(Shape shape, int shift, int mask) {
  /** The kernels know each by its name. */
  enum Shape {
    /** No bit set, so that every word is the mask. */
    CONSTANT,
    /** One bit in each byte, a place further than in the byte before. */
    WALKING_BYTES,
    /** One bit in each word, a place further than in the word before. */
    WALKING_WORDS,
    RANDOM,
    /** All bits set, but for every twentieth word. */
    PERIODIC
  }

  static MemoryPattern constant(int word) {
    return new MemoryPattern(Shape.CONSTANT, 0, word);
  }

  static MemoryPattern random(int seed) {
    return new MemoryPattern(Shape.RANDOM, seed, 0);
  }

  MemoryPattern complement() {
    return new MemoryPattern(shape, shift, ~mask);
  }

  /** Random words differ between buffers, so that one which mirrors another is found out. */
  MemoryPattern inBuffer(int index) {
    return shape == Shape.RANDOM ? new MemoryPattern(shape, shift + index, mask) : this;
  }
}
