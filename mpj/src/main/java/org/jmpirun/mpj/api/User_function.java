package org.jmpirun.mpj.api;

/** The function of a user's {@link Op}. */
public abstract class User_function {
  public User_function() {}

  /** Sets each item of {@code inoutvec} to {@code invec op inoutvec}. It gets the whole vector. */
  public abstract void Call(
      Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype)
      throws MPIException;
}
