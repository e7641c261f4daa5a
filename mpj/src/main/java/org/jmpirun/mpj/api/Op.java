package org.jmpirun.mpj.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reduction operation: one of those in {@link MPI}, or a {@link User_function}. */
public class Op {
  /** MPJ Express's number for the operation. */
  public int opCode;

  final @Nullable PredefinedOp predefined;
  final @Nullable User_function function;
  final boolean commute;

  /** The function must be associative. If it doesn't commute, operands come in rank order. */
  public Op(User_function function, boolean commute) throws MPIException {
    this(function, commute, 0);
  }

  public Op(User_function function, boolean commute, int opCode) throws MPIException {
    this.function = Objects.requireNonNull(function);
    this.commute = commute;
    this.opCode = opCode;
    predefined = null;
  }

  Op(PredefinedOp predefined) {
    this.predefined = predefined;
    opCode = predefined.code;
    function = null;
    commute = true;
  }

  /** An operation holds nothing outside the heap. */
  public void free() throws MPIException {}

  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}
}
