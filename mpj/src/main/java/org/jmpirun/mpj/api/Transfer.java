package org.jmpirun.mpj.api;

import org.jspecify.annotations.Nullable;

/** A send or a receive that has started. */
interface Transfer {
  /** The status, or null if it is still under way. */
  @Nullable Status poll();

  Status await();

  /** Tries to take it back. A send always goes through, as MPI allows. */
  default void cancel() {}

  /** One that is complete. */
  record Done(Status status) implements Transfer {
    @Override
    public Status poll() {
      return status;
    }

    @Override
    public Status await() {
      return status;
    }
  }
}
