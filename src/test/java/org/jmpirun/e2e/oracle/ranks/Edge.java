package org.jmpirun.e2e.oracle.ranks;

/**
 * The way of one block from a rank to a rank, both named by their rank in the world.
 *
 * @param slot tells apart several edges between the same two ranks
 */
record Edge(int from, int to, int slot) {
  /** Leads past the end of a grid: nothing travels on it. */
  static final Edge NONE = new Edge(-1, -1, 0);

  /** Stands for every edge from a rank that sends the same to all. */
  static Edge allFrom(int rank) {
    return new Edge(rank, -1, 0);
  }
}
