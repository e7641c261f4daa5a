package mpi;

import java.util.Objects;

/**
 * An {@link MPIException} from one of the calls that jmpirun adds to Open MPI's API. Those throw no
 * checked exception, so that they fit in lambdas.
 */
public final class UncheckedMPIException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Wraps an exception, and takes over its message. */
  public UncheckedMPIException(MPIException cause) {
    super(cause.getMessage(), cause);
  }

  /** The checked exception, which has the error's class. */
  @Override
  public synchronized MPIException getCause() {
    return (MPIException) Objects.requireNonNull(super.getCause());
  }
}
