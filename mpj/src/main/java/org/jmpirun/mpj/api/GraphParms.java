package org.jmpirun.mpj.api;

/** A graph, in the form that {@link Intracomm#Create_graph} takes. */
public class GraphParms {
  public int[] index = {};
  public int[] edges = {};

  public GraphParms() {}
}
