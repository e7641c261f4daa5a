package org.jmpirun.mpj.api;

/** {@link MPI#ERRORS_ARE_FATAL} or {@link MPI#ERRORS_RETURN}. */
public class Errhandler {
  Errhandler() {}
}
