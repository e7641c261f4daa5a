package org.jmpirun.bench.scale;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;

/**
 * The wire-up traffic of one host's ranks, from {@code MPI_Init} to {@code MPI_Finalize}: three
 * fences, and after the first a check of the addresses of two neighbours on other hosts.
 */
abstract class SimulatedRanks {
  static final int ADDRESS_BYTES = 1024;
  private static final int FENCES = 3;

  final HostPlan plan;
  final List<Integer> ranks;
  final Consumer<ToHead> head;
  private int fencesEnded;

  SimulatedRanks(HostPlan plan, Consumer<ToHead> head) {
    this.plan = plan;
    this.head = head;
    ranks = plan.ranks().stream().map(RankPlan::rank).toList();
  }

  /** Enters the first fence. */
  abstract void init();

  abstract void receive(ToHost message);

  /** Ends, at once or on an answer, with {@link #enterEmptyFence}. */
  abstract void readAddresses();

  abstract void enterEmptyFence();

  final boolean haveFinalized() {
    return fencesEnded == FENCES;
  }

  final void fenceEnded() {
    if (++fencesEnded == 1) {
      readAddresses();
    } else if (!haveFinalized()) {
      enterEmptyFence();
    }
  }

  /** Each rank's two, which have its local rank on the hosts before and after this one. */
  final List<Integer> neighbours() {
    int size = plan.world().size();
    return ranks.stream()
        .flatMap(rank -> Stream.of(rank + ranks.size(), rank - ranks.size()))
        .map(rank -> Math.floorMod(rank, size))
        .toList();
  }

  /** The rank's number, padded with zeros. */
  static byte[] address(int rank) {
    String digits = String.valueOf(rank);
    return ("0".repeat(ADDRESS_BYTES - digits.length()) + digits).getBytes(US_ASCII);
  }

  static void checkAddress(int rank, byte[] received) {
    if (!Arrays.equals(received, address(rank))) {
      throw new IllegalStateException("the address of rank " + rank + " is wrong");
    }
  }
}
