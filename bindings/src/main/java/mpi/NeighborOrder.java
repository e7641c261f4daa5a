package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Puts the blocks of a neighbourhood all-to-all where the standard says, when one rank is a
 * neighbour several times: on a periodic dimension of 1 or 2, or over a repeated edge. Libraries
 * mix those blocks up, each routine of each version in its own way. So this asks the library, on a
 * small topology of this rank alone, and then hands it the receive blocks in the order that it
 * fills them.
 */
final class NeighborOrder {
  private record Trial(boolean grid, int blocks, boolean blocking) {}

  private static final Map<Trial, int[]> TRIALS = new HashMap<>();

  /** For each of the library's receive slots, the block that belongs there. */
  private final int @Nullable [] whenBlocking;

  private final int @Nullable [] whenNonBlocking;

  NeighborOrder(Comm comm) throws MPIException {
    boolean grid = comm.getTopology() == MPI.CART;
    int[] sources = Topologies.sources(comm);
    whenBlocking = order(grid, sources, true);
    whenNonBlocking = order(grid, sources, false);
  }

  /** Whether the v-form must stand in for the plain one. It is the same on all ranks. */
  boolean needsBlocks() {
    return whenBlocking != null;
  }

  /** The receive blocks, in the order to give them to the v-form. */
  Blocks arrange(Blocks received, boolean blocking) throws MPIException {
    int[] order = blocking ? whenBlocking : whenNonBlocking;
    return order == null ? received : received.inOrder(order);
  }

  private static int @Nullable [] order(boolean grid, int[] sources, boolean blocking)
      throws MPIException {
    Map<Integer, List<Integer>> slotsBySource = new LinkedHashMap<>();
    for (int slot = 0; slot < sources.length; slot++) {
      if (sources[slot] != MPI.PROC_NULL) {
        slotsBySource.computeIfAbsent(sources[slot], _ -> new ArrayList<>()).add(slot);
      }
    }
    int[] order = IntStream.range(0, sources.length).toArray();
    // In a graph, other ranks may have repeated edges though this one has none.
    boolean repeats = !grid;
    for (List<Integer> slots : slotsBySource.values()) {
      if (slots.size() > 1) {
        repeats = true;
        int[] arrived = trial(new Trial(grid, slots.size(), blocking));
        for (int i = 0; i < arrived.length; i++) {
          // In a grid, what is sent to the lower side arrives from the upper one.
          order[slots.get(i)] = slots.get(grid ? arrived[i] ^ 1 : arrived[i]);
        }
      }
    }
    return repeats ? order : null;
  }

  /** Which of the blocks that a rank sends to itself lands in each slot. */
  private static synchronized int[] trial(Trial trial) throws MPIException {
    int[] arrived = TRIALS.get(trial);
    if (arrived == null) {
      // Unlike a duplicate, this is safe while another thread uses COMM_SELF.
      try (Group self = MPI.COMM_SELF.getGroup();
          Intracomm alone = MPI.COMM_SELF.createGroup(self, 0);
          Intracomm loops = loops(alone, trial)) {
        arrived = exchange(loops, trial);
      }
      TRIALS.put(trial, arrived);
    }
    return arrived;
  }

  private static Intracomm loops(Intracomm alone, Trial trial) throws MPIException {
    if (!trial.grid) {
      int[] self = new int[trial.blocks];
      return alone.createDistGraphAdjacent(self, self, null, false);
    }
    boolean[] periodic = new boolean[trial.blocks / 2];
    Arrays.fill(periodic, true);
    return alone.createCart(ones(periodic.length), periodic, false);
  }

  private static int[] exchange(Comm loops, Trial trial) throws MPIException {
    int[] numbers = IntStream.range(0, trial.blocks).toArray();
    int[] ones = ones(trial.blocks);
    try (Call call = Call.blocking()) {
      call.ints(numbers).ints(ones).ints(numbers).value(MPI.INT.handle);
      long arrived = call.outputInts(trial.blocks);
      call.ints(ones).ints(numbers).values(MPI.INT.handle, loops.live());
      if (trial.blocking) {
        call.run(Routine.Neighbor_alltoallv);
      } else {
        new Request(call.result(Routine.Ineighbor_alltoallv)).waitFor();
      }
      return Memory.getInts(arrived, trial.blocks);
    }
  }

  private static int[] ones(int length) {
    int[] ones = new int[length];
    Arrays.fill(ones, 1);
    return ones;
  }
}
