package org.jmpirun.bench.soak;

/** A job did not do as it should. */
final class Misbehaviour extends Exception {
  private static final long serialVersionUID = 1;

  Misbehaviour(String what) {
    super(what);
  }

  static void require(boolean condition, String otherwise) throws Misbehaviour {
    if (!condition) {
      throw new Misbehaviour(otherwise);
    }
  }
}
