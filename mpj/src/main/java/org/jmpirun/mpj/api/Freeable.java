package org.jmpirun.mpj.api;

/** A handle that a program may free. The collector frees those that it doesn't. */
interface Freeable {
  void free() throws MPIException;
}
