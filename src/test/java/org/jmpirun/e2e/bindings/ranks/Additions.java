package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.UncheckedMPIException;

/**
 * The checks of objects, futures and pools that need a job to themselves. The argument names one.
 */
public final class Additions {
  private record Allowed(int n) implements Serializable {}

  private record Banned(int n) implements Serializable {}

  private Additions() {}

  public static void main(String[] args) throws Exception {
    Expect.context = args[0];
    MPI.Init(args);
    Additions.class.getDeclaredMethod(args[0]).invoke(null);
    MPI.Finalize();
    System.out.println("passed");
  }

  static void takeTurnsWithTheBackground() throws Exception {
    for (var check : Suite.checks().entrySet()) {
      if (check.getKey().matches("(Future|Pool)Checks.*")) {
        check.getValue().invoke(null);
        WORLD.barrier();
      }
    }
    // Finalize must see this send through.
    if (rank() == 0) {
      WORLD.iSend(new int[1 << 20], 1 << 20, MPI.INT, 1, 0).toFuture();
    } else if (rank() == 1) {
      equal(WORLD.recv(new int[1 << 20], 1 << 20, MPI.INT, 0, 0).getCount(MPI.INT), 1 << 20);
    }
  }

  /** Under a filter of {@code maxarray=10;!*$Banned}. */
  static void obeyTheFilter() {
    equal(echo(new Allowed(1)), new Allowed(1));
    equal(echo(List.of(1, "a")), List.of(1, "a"));
    equal(echo(new double[10]), new double[10]);
    for (Object refused :
        List.of(
            new Banned(1),
            List.of(new Banned(1)),
            new double[11],
            new ArrayList<>(Collections.nCopies(11, 0)))) {
      throwsA(UncheckedMPIException.class, "serialization filter", () -> echo(refused));
    }
  }

  /** On two ranks. */
  static void passTwoGigabytes() throws Exception {
    int length = (1 << 28) + 1001;
    Object sent = rank() == 0 ? new long[][] {numbered(length)} : null;
    if (rank() == 0) {
      WORLD.sendObject(((long[][]) sent)[0], 1, 0);
    } else {
      requireNumbered(WORLD.recvObject(0, 0), length);
    }
    requireNumbered(((long[][]) WORLD.bcastObject(sent, 0))[0], length);
  }

  private static long[] numbered(int length) {
    long[] numbers = new long[length];
    Arrays.setAll(numbers, i -> i);
    return numbers;
  }

  private static void requireNumbered(long[] numbers, int length) {
    holds(numbers.length == length && IntStream.range(0, length).allMatch(i -> numbers[i] == i));
  }

  private static Object echo(Object value) {
    return MPI.COMM_SELF.sendRecvObject(value, 0, 0, 0, 0);
  }
}
