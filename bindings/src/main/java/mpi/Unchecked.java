package mpi;

import org.jspecify.annotations.Nullable;

/** Runs a call on behalf of a method that declares no checked exception. */
@FunctionalInterface
interface Unchecked<T extends @Nullable Object> {
  @Nullable T call() throws MPIException;

  @SuppressWarnings("NullAway") // The result is null only where the caller's may be.
  static <T extends @Nullable Object> T get(Unchecked<T> call) {
    try {
      return call.call();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }
}
