package mpi;

import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReference;
import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * The array for the next large object, made while a receive has nothing to do but wait. Fresh heap
 * memory is in no cache, and filling it after the message has come adds two fifths to a transfer.
 */
final class SpareArray {
  private static final long MIN_BYTES = 64 << 10;
  private static final long MAX_BYTES = 8 << 20;

  private static final AtomicReference<@Nullable Object> SPARE = new AtomicReference<>();

  /** A race on these can only waste one array, or miss one. */
  private static volatile @Nullable Shape last;

  private static volatile boolean repeated;

  private record Shape(Primitive element, int length) {
    boolean is(Primitive otherElement, int otherLength) {
      return element == otherElement && length == otherLength;
    }
  }

  private SpareArray() {}

  /** An array that nobody else has. */
  static Object take(Primitive element, int length) {
    long bytes = (long) length * element.bytes();
    if (bytes >= MIN_BYTES && bytes <= MAX_BYTES) {
      Shape before = last;
      repeated = before != null && before.is(element, length);
      last = new Shape(element, length);
      Object spare = SPARE.getAndSet(null);
      if (spare != null
          && Primitive.ofArray(spare) == element
          && Array.getLength(spare) == length) {
        return spare;
      }
    }
    return Array.newInstance(element.type(), length);
  }

  /**
   * Whether the last two large arrays were alike, as in a loop, and the next has yet to be made.
   */
  static boolean isWanted() {
    return repeated && SPARE.get() == null;
  }

  static void prepare() {
    Shape expected = last;
    if (expected != null) {
      SPARE.set(Array.newInstance(expected.element.type(), expected.length));
    }
  }
}
