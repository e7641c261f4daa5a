package org.jmpirun.bench.scale;

/** How the simulated ranks learn each other's addresses. */
public enum Scenario {
  /** As Open MPI does under jmpirun's settings. */
  PMIX,
  /** Every rank puts its address before a barrier, and then gets those of its neighbours. */
  PMI1,
  /** The same behind a wrapper, where the real agent has to offer PMIx too. */
  WRAPPED,
  /** As Open MPI does when the user makes it collect all addresses on every host. */
  COLLECT;

  boolean hasRealAgent() {
    return this == PMI1 || this == WRAPPED;
  }
}
