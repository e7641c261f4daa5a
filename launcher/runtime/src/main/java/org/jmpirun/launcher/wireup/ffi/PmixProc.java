package org.jmpirun.launcher.wireup.ffi;

/** A process as PMIx names it. */
public record PmixProc(String namespace, int rank) {
  /** The rank that stands for a whole namespace. */
  public static final int WILDCARD = -2;
}
