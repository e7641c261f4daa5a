package mpi;

import mpi.ffi.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What an error in the library leads to: {@link MPI#ERRORS_ARE_FATAL} or {@link MPI#ERRORS_RETURN}.
 */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Errhandler {
  /** The library's handle. */
  protected long handle;

  /** Wraps a handle. */
  protected Errhandler(long handle) {
    this.handle = handle;
  }

  /** The handle of the handler that ends the job. */
  protected static long getFatal() {
    return Handle.ERRORS_ARE_FATAL.value();
  }

  /** The handle of the handler that lets calls throw. */
  protected static long getReturn() {
    return Handle.ERRORS_RETURN.value();
  }

  /** Asks for an object's handler. The object keeps it alive, so our reference is freed at once. */
  static Errhandler of(Routine getter, long object) throws MPIException {
    long handler = getter.result(object);
    Routine.Errhandler_free.update(handler);
    return FatalErrors.isOurs(handler) ? MPI.ERRORS_ARE_FATAL : new Errhandler(handler);
  }

  /** Makes this an object's handler. */
  void setOn(Routine setter, long object) throws MPIException {
    setter.call(object, handle == getFatal() ? FatalErrors.handleFor(setter) : handle);
  }

  /** The name of a predefined handler. */
  @Override
  public String toString() {
    return handle == getFatal()
        ? "MPI.ERRORS_ARE_FATAL"
        : handle == getReturn() ? "MPI.ERRORS_RETURN" : "Errhandler[native]";
  }

  /** Whether the other object stands for the same handler. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Errhandler that && handle == that.handle;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(handle);
  }
}
