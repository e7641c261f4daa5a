package org.jmpirun.e2e.job;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.RankPool;

/**
 * Of four ranks, rank 1 dies before a reduction. The others shrink the world and run a pool, whose
 * first worker dies with the first task that it gets. With the argument "all", both workers do.
 */
public final class Survivors {
  private static final int TASKS = 20;

  private static boolean doomed;

  private Survivors() {}

  public static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    Intracomm world = MPI.COMM_WORLD;
    world.setErrhandler(MPI.ERRORS_RETURN);
    int rank = world.getRank();
    int agreed = world.agree(~(1 << rank));
    if (rank == 1) {
      die();
    }
    try {
      world.allReduce(new int[1], 1, MPI.INT, MPI.SUM);
      throw new AssertionError("the reduction did without rank 1");
    } catch (MPIException e) {
      if (e.getErrorClass() != MPI.ERR_PROC_FAILED && e.getErrorClass() != MPI.ERR_REVOKED) {
        throw e;
      }
      world.revoke();
    }
    Intracomm rest = world.shrink();
    int sum = rest.allReduce(rank, MPI.SUM);
    if (rank == 0) {
      System.out.println("agreed " + agreed + ", revoked " + world.isRevoked() + ", sum " + sum);
      int[] failed = Group.translateRanks(world.getFailed(), new int[] {0}, world.getGroup());
      System.out.println(world.ackFailed() + " failed: " + failed[0]);
    }
    doomed = rank == 2 || (rank == 3 && arguments.length > 0);
    RankPool.run(rest, Survivors::sumSquares);
    MPI.Finalize();
  }

  private static void sumSquares(RankPool pool) throws Exception {
    List<Future<Integer>> squares = new ArrayList<>();
    for (int i = 1; i <= TASKS; i++) {
      int number = i;
      squares.add(pool.submit(() -> doomed ? die() : number * number));
    }
    int sum = 0;
    for (Future<Integer> square : squares) {
      sum += square.get();
    }
    System.out.println("squares " + sum + ", workers " + pool.workers());
  }

  private static int die() {
    Runtime.getRuntime().halt(7);
    return 0;
  }
}
