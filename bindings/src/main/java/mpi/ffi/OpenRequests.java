package mpi.ffi;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Tells a test harness that reuses ranks whether a test left an operation behind. */
public final class OpenRequests {
  private static volatile @Nullable IntSupplier counter;

  private OpenRequests() {}

  /** How many non-blocking operations and windows hold buffers that MPI may still use. */
  public static int count() {
    IntSupplier known = counter;
    return known == null ? 0 : known.getAsInt();
  }

  public static void countWith(IntSupplier source) {
    counter = source;
  }
}
