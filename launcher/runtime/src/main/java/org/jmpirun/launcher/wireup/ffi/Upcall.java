package org.jmpirun.launcher.wireup.ffi;

import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.ffi.CCallback;
import org.jspecify.annotations.Nullable;

/** A {@link CCallback} for libpmix, whose exceptions reach the owner of libpmix's threads. */
final class Upcall {
  private static volatile @Nullable ThreadOwner owner;

  private Upcall() {}

  /** Must be called before libpmix can make its first call. */
  static void reportFailuresTo(ThreadOwner threads) {
    owner = threads;
  }

  /** A function pointer that lasts as long as the process. */
  static long pointer(ToIntFunction<long[]> code) {
    return CCallback.pointer(
        arguments -> {
          try {
            return code.applyAsInt(arguments);
          } catch (Throwable defect) {
            // Anything thrown through C frames would end the JVM with no clean-up.
            Objects.requireNonNull(owner).threadDied("libpmix", defect);
            return PmixStatus.ERROR;
          }
        });
  }
}
