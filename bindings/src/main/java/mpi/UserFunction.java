package mpi;

import java.nio.ByteBuffer;
import mpi.ffi.Primitive;

/**
 * The function of a user's {@link Op}. Override either form of {@code call}. It may run on any
 * thread that is inside MPI. What it throws comes out of the reduction, or of the call that
 * completes its request, on this rank only.
 */
public abstract class UserFunction {
  /** For subclasses. */
  public UserFunction() {}

  /**
   * Sets {@code inOutVec[i]} to {@code inVec[i] op inOutVec[i]}, in arrays of the datatype's
   * element type.
   */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " must override one form of call");
  }

  /**
   * The same on MPI's own memory, in native byte order, valid until this returns. Unless
   * overridden, it copies to arrays and runs the other form. Booleans always go to the other form.
   */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    callOnArrays(in, inOut, count, datatype);
  }

  /** Refuses a datatype that the function cannot combine, before any rank has begun. */
  void requireFit(Datatype type) throws MPIException {}

  final void callOnArrays(ByteBuffer in, ByteBuffer inOut, int count, Datatype type)
      throws MPIException {
    Primitive element = type.element();
    Object inOutArray = element.toArray(inOut);
    call(element.toArray(in), inOutArray, count, type);
    element.fromArray(inOutArray, inOut);
  }
}
