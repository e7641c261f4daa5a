package org.jmpirun.e2e.differential;

/** What a generated launch asks for, in whichever spelling and from whichever source. */
enum Trait {
  /** It says which CPUs ranks get, or that they are unpinned. */
  PINNING,
  /** It maps so many ranks to each object, and leaves the binding unsaid. */
  RANKS_PER_OBJECT,

  /** Its list names a host more than once. */
  RECURRING_HOST,
  /** It has no {@code -n}. */
  NO_COUNT,
  /** It has a control that Intel's manual describes and Intel MPI 2021.17 does not follow. */
  INTEL_DEVIATES,
  /** It has more ranks than slots, with or without leave. */
  EXCESS_RANKS,
  /** It is wrong, or forbids what it needs, so no launcher may start it. */
  MUST_BE_REFUSED,
  SEVERAL_PROGRAMS,
  RANK_EXITS,
  TIMES_OUT
}
