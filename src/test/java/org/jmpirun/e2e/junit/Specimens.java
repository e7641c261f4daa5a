package org.jmpirun.e2e.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.junit.MpiTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestMethodOrder;

/** Tests as a user would write them, most of which fail. {@link MpiTestTest} runs them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class Specimens {
  /** Tells on a rank how many tests it has run. */
  private static int runs;

  private int rank = -1;

  @BeforeEach
  void findRank() throws MPIException {
    rank = MPI.COMM_WORLD.getRank();
    runs++;
  }

  @AfterEach
  void waitForAll() throws MPIException {
    MPI.COMM_WORLD.barrier();
  }

  @MpiTest(ranks = {2, 2})
  @Order(1)
  void passes() {
    assertEquals(1, MPI.COMM_WORLD.allReduce(rank, MPI.SUM));
    assertEquals("yes", System.getProperty("specimens.inherited"));
  }

  @MpiTest
  @Order(2)
  void assumes() {
    assumeTrue(rank < 0, "no such rank");
  }

  @MpiTest
  @Order(3)
  void failsOnOneRank() throws MPIException {
    assertEquals(0, rank, "in test " + runs);
    MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 1, 0);
  }

  @MpiTest(timeoutSeconds = 3)
  @Order(4)
  void deadlocks() throws MPIException {
    if (rank == 0) {
      MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 1, 0);
    }
  }

  @MpiTest
  @Order(5)
  void leavesAMessage() throws MPIException {
    if (rank == 0) {
      MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 1, 7);
    }
  }

  @MpiTest
  @Order(6)
  void leavesARequest() {
    MPI.COMM_WORLD.iRecv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
  }

  @MpiTest
  @Order(7)
  void crashes() throws MPIException {
    MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 7, 0);
  }

  @MpiTest(ranks = 1)
  @Order(8)
  void throwsAnother() {
    throw new IllegalStateException("outer", new ArithmeticException("inner"));
  }

  @MpiTest(ranks = 0)
  @Order(9)
  void hasNoRanks() {}

  @MpiTest(ranks = {1, 4})
  @Order(10)
  void passesLater() throws MPIException {
    assertEquals(MPI.COMM_WORLD.getSize(), MPI.COMM_WORLD.allReduce(1, MPI.SUM));
  }
}
