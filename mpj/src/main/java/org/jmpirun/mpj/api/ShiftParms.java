package org.jmpirun.mpj.api;

/** A rank's two neighbours along one dimension; {@link MPI#PROC_NULL} past an edge. */
public class ShiftParms {
  public int rank_source;
  public int rank_dest;

  ShiftParms(int source, int dest) {
    rank_source = source;
    rank_dest = dest;
  }
}
