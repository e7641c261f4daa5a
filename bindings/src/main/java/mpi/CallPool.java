package mpi;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The idle {@link Call}s. There are never more than were in use at one time. */
final class CallPool {
  private static final AtomicReferenceArray<@Nullable Call> SHARED = new AtomicReferenceArray<>(64);

  /** The first calling thread's own, which it takes with no atomic instruction. */
  private static @Nullable Call reserved;

  private CallPool() {}

  /** An idle call, or null. */
  static @Nullable Call take() {
    if (CallingThread.isFirst() && reserved != null) {
      Call idle = reserved;
      reserved = null;
      return idle;
    }
    for (int i = 0; i < SHARED.length(); i++) {
      Call idle = SHARED.getAndSet(i, null);
      if (idle != null) {
        return idle;
      }
    }
    return null;
  }

  /** Keeps a call for reuse, unless the pool is full. */
  static boolean offer(Call idle) {
    if (CallingThread.isFirst() && reserved == null) {
      reserved = idle;
      return true;
    }
    for (int i = 0; i < SHARED.length(); i++) {
      if (SHARED.compareAndSet(i, null, idle)) {
        return true;
      }
    }
    return false;
  }
}
