package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.junit.MpiTest;

class PiTest {
  @MpiTest(ranks = {1, 3})
  void everyRankGetsPi() throws MPIException {
    assertEquals(Math.PI, Pi.integrate(MPI.COMM_WORLD), 1e-9);
  }
}
