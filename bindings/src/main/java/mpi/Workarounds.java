package mpi;

import java.util.Optional;
import mpi.ffi.CEnvironment;
import mpi.ffi.Constant;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.faults.LibraryVersion;

/** Which of the known faults the loaded library has. */
final class Workarounds {
  private static final Optional<LibraryVersion> LIBRARY = LibraryVersion.parse(MPI.getLibVersion());

  static final boolean REDUCE_WRITES_NON_ROOT = has(LibraryFault.REDUCE_WRITES_NON_ROOT);
  static final boolean LONE_ALLTOALLW_SCALES_OFFSETS =
      has(LibraryFault.LONE_ALLTOALLW_SCALES_OFFSETS);
  static final boolean INTER_IBCAST_WRONG_ROOT = has(LibraryFault.INTER_IBCAST_WRONG_ROOT);
  static final boolean INTER_IBARRIER_ENDS_EARLY = has(LibraryFault.INTER_IBARRIER_ENDS_EARLY);
  static final boolean ACCUMULATE_AT_LOWER_BOUND = has(LibraryFault.ACCUMULATE_AT_LOWER_BOUND);
  static final boolean ACCUMULATE_PADDED_PAIRS = has(LibraryFault.ACCUMULATE_PADDED_PAIRS);
  static final boolean REDUCE_SCATTER_OVERLAPS = has(LibraryFault.REDUCE_SCATTER_OVERLAPS);
  static final boolean RMA_REQUEST_ENDS_EARLY = has(LibraryFault.RMA_REQUEST_ENDS_EARLY);
  static final boolean CELL_CUTS_ELEMENT = has(LibraryFault.CELL_CUTS_ELEMENT);
  static final boolean DERIVED_FLOAT_INT_CRASH = has(LibraryFault.DERIVED_FLOAT_INT_CRASH);
  static final boolean SELF_MESSAGE_WAKES_NO_THREAD =
      has(LibraryFault.SELF_MESSAGE_WAKES_NO_THREAD);
  static final boolean WAITALL_MISSES_FAILURE = has(LibraryFault.WAITALL_MISSES_FAILURE);

  private Workarounds() {}

  /** Sets the variables that cure faults, for ranks that another launcher started. */
  static void applySettings() {
    // jmpirun knows the job's shape, and has set those that it needs.
    if (System.getenv("JMPIRUN_RANK") != null) {
      return;
    }
    for (LibraryFault fault : LibraryFault.values()) {
      if (!fault.settings().isEmpty() && has(fault)) {
        CEnvironment.setDefaults(fault.settings());
      }
    }
  }

  /** For a call that nothing can make right. */
  static MPIException refusal(LibraryFault fault, String wayRound) {
    return Errors.of(
        Constant.ERR_UNSUPPORTED_OPERATION,
        "in "
            + fault.libraries()
            + ", "
            + fault.fault()
            + ": "
            + wayRound
            + ", or run on another MPI library");
  }

  static boolean has(LibraryFault fault) {
    return LIBRARY.isPresent() && fault.affects(LIBRARY.get());
  }
}
