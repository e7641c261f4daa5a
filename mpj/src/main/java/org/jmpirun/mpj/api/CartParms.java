package org.jmpirun.mpj.api;

/** The shape of a grid, and this rank's place in it. */
public class CartParms {
  public int[] dims;
  public boolean[] periods;
  public int[] coords;

  CartParms(int dimensions) {
    dims = new int[dimensions];
    periods = new boolean[dimensions];
    coords = new int[dimensions];
  }
}
