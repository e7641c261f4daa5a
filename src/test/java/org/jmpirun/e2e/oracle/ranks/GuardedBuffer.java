package org.jmpirun.e2e.oracle.ranks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jmpirun.e2e.oracle.model.TypeMap;

/**
 * A buffer beside an image of what it must hold after the call. Both start full of noise, so a
 * write to a gap, to a send buffer or to the guard bytes on either side shows as a difference.
 */
final class GuardedBuffer {
  static final int GUARD = 256;

  private final String name;
  private final int start;
  private final int bytes;
  private final MemorySegment memory;
  private final ByteBuffer expected;
  private final ByteBuffer initial;
  private final Object argument;
  private int swappedWidth = 1;

  /**
   * @param memory the buffer with its guards
   * @param start where the buffer starts in that memory
   * @param argument what to hand to MPI. A boolean array mirrors the memory, since no segment can
   *     view one.
   */
  GuardedBuffer(
      String name, MemorySegment memory, int start, int bytes, Object argument, long seed) {
    this.name = name;
    this.memory = memory;
    this.start = start;
    this.bytes = bytes;
    this.argument = argument;
    byte[] noise = new byte[(int) memory.byteSize()];
    new SplittableRandom(seed).nextBytes(noise);
    for (int i = 0; argument instanceof boolean[] && i < noise.length; i++) {
      noise[i] &= 1;
    }
    initial = ByteBuffer.wrap(noise).order(ByteOrder.nativeOrder());
    expected = ByteBuffer.wrap(noise.clone()).order(ByteOrder.nativeOrder());
  }

  /** Says that the memory holds numbers of so many bytes in the other byte order. */
  GuardedBuffer inOtherOrder(int width) {
    swappedWidth = width;
    return this;
  }

  /** Places a message that is there before the call, and stays unless another is expected. */
  void put(TypeMap type, int offset, long[] values) {
    type.write(initial, start + offset, 0, values);
    expect(type, offset, values);
  }

  void expect(TypeMap type, int offset, long[] values) {
    type.write(expected, start + offset, 0, values);
  }

  /** Fills the buffer with what was put, and returns it as MPI takes it. */
  Object load() {
    memory.copyFrom(MemorySegment.ofArray(swapped(initial.array())));
    if (argument instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        flags[i] = initial.get(i) != 0;
      }
    }
    return argument;
  }

  /** What the buffer holds now. */
  long[] read(TypeMap type, int offset, int elements) {
    return type.read(actual(), start + offset, elements);
  }

  /** Accepts whatever these elements hold now, where the standard leaves them undefined. */
  void leaveUndefined(TypeMap type, int elements) {
    expect(type, 0, read(type, 0, elements));
  }

  /** Describes how the buffer differs from what is expected. */
  Optional<String> difference() {
    byte[] found = actual().array();
    int at = Arrays.mismatch(found, expected.array());
    if (at < 0) {
      return Optional.empty();
    }
    String what = expected.get(at) == initial.get(at) ? "overwritten" : "wrong";
    return Optional.of(
        "%s: byte %d of %d is %s: %s, and before the call %s"
            .formatted(
                name,
                at - start,
                bytes,
                at < start || at >= start + bytes ? "a touched guard" : what,
                contrast(found, expected.array(), at),
                excerpt(initial.array(), at)));
  }

  static String contrast(byte[] found, byte[] expected, int at) {
    return "found " + excerpt(found, at) + ", expected " + excerpt(expected, at);
  }

  private static String excerpt(byte[] image, int at) {
    return HexFormat.of().formatHex(image, at, Math.min(image.length, at + Long.BYTES));
  }

  private byte[] swapped(byte[] image) {
    if (swappedWidth == 1) {
      return image;
    }
    byte[] swapped = new byte[image.length];
    for (int i = 0; i < image.length; i++) {
      swapped[i] = image[i ^ (swappedWidth - 1)];
    }
    return swapped;
  }

  private ByteBuffer actual() {
    byte[] copy = swapped(memory.toArray(ValueLayout.JAVA_BYTE));
    if (argument instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        copy[i] = (byte) (flags[i] ? 1 : 0);
      }
    }
    return ByteBuffer.wrap(copy).order(ByteOrder.nativeOrder());
  }
}
