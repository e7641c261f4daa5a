package org.jmpirun.examples;

import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** One rank's rows of the plate, with a halo row above and below and an edge cell at each side. */
final class Strip {
  private static final double HOT_EDGE = 100;
  private static final int HALO_TAG = 1;

  private final Intracomm world;
  private final int size;
  private final int firstRow;
  private final int rows;
  private final int above;
  private final int below;
  private double[][] now;
  private double[][] next;

  Strip(Intracomm world, int size) throws MPIException {
    this.world = world;
    this.size = size;
    int rank = world.getRank();
    // With more ranks than rows, the last ranks stay idle.
    int workers = Math.min(world.getSize(), size);
    firstRow = (int) ((long) size * Math.min(rank, workers) / workers);
    rows = (int) ((long) size * Math.min(rank + 1, workers) / workers) - firstRow;
    above = rank > 0 && rank < workers ? rank - 1 : MPI.PROC_NULL;
    below = rank + 1 < workers ? rank + 1 : MPI.PROC_NULL;
    now = new double[rows + 2][size + 2];
    next = new double[rows + 2][size + 2];
    if (rank == 0) {
      Arrays.fill(now[0], HOT_EDGE);
      Arrays.fill(next[0], HOT_EDGE);
    }
  }

  void exchangeHalos() throws MPIException {
    shift(now[1], above, now[rows + 1], below);
    shift(now[rows], below, now[0], above);
  }

  /** Makes one Jacobi step, and returns the largest change of a cell. */
  double relax() {
    double largest = 0;
    for (int y = 1; y <= rows; y++) {
      for (int x = 1; x <= size; x++) {
        next[y][x] = 0.25 * (now[y - 1][x] + now[y + 1][x] + now[y][x - 1] + now[y][x + 1]);
        largest = Math.max(largest, Math.abs(next[y][x] - now[y][x]));
      }
    }
    double[][] old = now;
    now = next;
    next = old;
    return largest;
  }

  /** Collective. Each row's sum comes from one rank, and the rows are added in their own order. */
  double meanOfPlate() throws MPIException {
    double[] rowSums = new double[size];
    for (int y = 1; y <= rows; y++) {
      for (int x = 1; x <= size; x++) {
        rowSums[firstRow + y - 1] += now[y][x];
      }
    }
    world.allReduce(rowSums, size, MPI.DOUBLE, MPI.SUM);
    double total = 0;
    for (double sum : rowSums) {
      total += sum;
    }
    return total / size / size;
  }

  /** Collective. All cells, row by row. Each comes from one rank, and adding zeros is exact. */
  double[] wholePlate() throws MPIException {
    double[] plate = new double[size * size];
    for (int y = 1; y <= rows; y++) {
      System.arraycopy(now[y], 1, plate, (firstRow + y - 1) * size, size);
    }
    world.allReduce(plate, plate.length, MPI.DOUBLE, MPI.SUM);
    return plate;
  }

  /** Takes this rank's rows from what {@link #wholePlate} gave. */
  void fillFrom(double[] plate) {
    for (int y = 1; y <= rows; y++) {
      System.arraycopy(plate, (firstRow + y - 1) * size, now[y], 1, size);
    }
  }

  private void shift(double[] row, int to, double[] halo, int from) throws MPIException {
    // Open MPI's own bindings overwrite an array on a receive from PROC_NULL, unless it is empty.
    int received = from == MPI.PROC_NULL ? 0 : halo.length;
    world.sendRecv(
        row, row.length, MPI.DOUBLE, to, HALO_TAG, halo, received, MPI.DOUBLE, from, HALO_TAG);
  }
}
