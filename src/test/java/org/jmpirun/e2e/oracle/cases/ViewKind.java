package org.jmpirun.e2e.oracle.cases;

/** Which parts of a file a rank sees. */
public enum ViewKind {
  /** All of it, after a header. */
  WHOLE,
  /** Blocks with holes before, between and after them; the same on every rank. */
  HOLES,
  /** Stripes that interleave with those of the other ranks. */
  STRIPES
}
