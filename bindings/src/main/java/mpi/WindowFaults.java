package mpi;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jmpirun.faults.LibraryFault;

/** Which faults one window is open to. In Open MPI that depends on the component that serves it. */
final class WindowFaults {
  private final boolean overruns;
  private final boolean crashesOnOwnSwap;
  private final boolean garblesPairs;
  private final boolean garblesShortInt;

  WindowFaults(long window) throws MPIException {
    // Each of Open MPI's components names its windows after itself, but for osc/sm.
    String name = Names.get(Routine.Win_get_name, window);
    overruns = Workarounds.has(LibraryFault.GET_ACCUMULATE_OVERRUNS) && name.startsWith("pt2pt");
    crashesOnOwnSwap =
        name.startsWith("rdma") && Workarounds.has(LibraryFault.OWN_SWAP_CRASH) && !mayUseAdapter();
    garblesPairs = Workarounds.ACCUMULATE_PADDED_PAIRS && !name.isEmpty();
    garblesShortInt = Workarounds.has(LibraryFault.ACCUMULATE_SHORT_INT);
  }

  /** Whether a get-accumulate to such a target must be made in pieces. */
  boolean needsPieces(Datatype target) {
    return overruns && target.isUniform() && !target.layout().isDense();
  }

  /** Whether a compare-and-swap on the rank's own memory must stay out of the library. */
  boolean crashesOnOwnSwap(Datatype type) {
    return crashesOnOwnSwap && type.equals(MPI.LONG);
  }

  /** Refuses an accumulate of padded pairs, which fetches so many, if it would go wrong. */
  void requirePairsWork(Datatype origin, Datatype result, Datatype target, long fetched)
      throws MPIException {
    if (!target.leaf().isPaddedPair()) {
      return;
    }
    boolean derived = !(target.isPaddedPair() && origin.equals(target) && result.equals(target));
    if (garblesPairs || (derived && Workarounds.ACCUMULATE_PADDED_PAIRS)) {
      throw Workarounds.refusal(LibraryFault.ACCUMULATE_PADDED_PAIRS, "use INT2 or FLOAT_INT");
    }
    if (garblesShortInt && (derived || fetched > 1 || target.equals(MPI.SHORT_INT))) {
      throw Workarounds.refusal(LibraryFault.ACCUMULATE_SHORT_INT, "use INT2 or FLOAT_INT");
    }
  }

  /** A network adapter's atomics don't have the fault, and are not atomic with the CPU's. */
  private static boolean mayUseAdapter() {
    String transports = System.getenv().getOrDefault("OMPI_MCA_btl", "");
    return Files.isDirectory(Path.of("/dev/infiniband"))
        && !transports.matches("((self|vader|tcp),?)+");
  }
}
