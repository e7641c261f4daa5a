package org.jmpirun.e2e.oracle.cases;

/** The kinds of communicator. */
public enum CommKind {
  /** The first ranks of the world, in order; the world itself if that is all of them. */
  INTRA,
  /** Some ranks of the world in another order, so that each host's ranks are not consecutive. */
  SHUFFLED,
  /** The ranks of each host. */
  HOST,
  INTER,
  CARTESIAN,
  GRAPH,
  DIST_GRAPH,
  DIST_GRAPH_ADJACENT
}
