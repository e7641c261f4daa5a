package org.jmpirun.mpj.api;

import mpjdev.MPJDevException;

/** A failed call. It is unchecked. */
public class MPIException extends MPJDevException {
  private static final long serialVersionUID = 1;

  public MPIException() {}

  public MPIException(String message) {
    super(message);
  }

  public MPIException(Throwable cause) {
    super(cause);
  }

  static MPIException because(String message, Throwable cause) {
    MPIException exception = new MPIException(message);
    exception.initCause(cause);
    return exception;
  }
}
