package org.jmpirun.e2e.oracle.cases;

import org.jmpirun.e2e.oracle.model.Operation;

/** The one-sided calls, each with the name of its method. */
public enum OneSidedCall {
  PUT("put"),
  GET("get"),
  ACCUMULATE("accumulate"),
  GET_ACCUMULATE("getAccumulate"),
  FETCH_AND_OP("fetchAndOp"),
  COMPARE_AND_SWAP("compareAndSwap");

  private final String method;

  OneSidedCall(String method) {
    this.method = method;
  }

  public String method() {
    return method;
  }

  public boolean fetches() {
    return this != PUT && this != ACCUMULATE;
  }

  boolean takesOneElement() {
    return this == FETCH_AND_OP || this == COMPARE_AND_SWAP;
  }

  boolean takes(Operation op) {
    return switch (this) {
      case PUT, GET, COMPARE_AND_SWAP -> false;
      case ACCUMULATE -> !op.isUsers() && op != Operation.NO_OP;
      case GET_ACCUMULATE, FETCH_AND_OP -> !op.isUsers();
    };
  }
}
