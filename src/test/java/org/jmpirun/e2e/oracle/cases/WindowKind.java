package org.jmpirun.e2e.oracle.cases;

/** The ways to make a window. */
public enum WindowKind {
  CREATED,
  ALLOCATED,
  SHARED,
  DYNAMIC
}
