package org.jmpirun.faults;

import static org.jmpirun.faults.MpiFamily.INTEL;
import static org.jmpirun.faults.MpiFamily.MPICH;
import static org.jmpirun.faults.MpiFamily.OPEN_MPI;
import static org.jmpirun.faults.Releases.all;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The ways in which MPI libraries break a legal program, and what is done about each.
 * docs/library-faults.md shows this table. A fault with no known fix is taken to last.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists and maps are unmodifiable.
public enum LibraryFault {
  // Cured by variables that the launcher gives the ranks.

  /**
   * The value is op/avx's flags for SSE, SSE2, SSE3, AVX and AVX512F. Its integer arithmetic needs
   * one of the other three, so only that goes back to plain loops.
   */
  SATURATED_NARROW_SUMS(
      List.of(all(OPEN_MPI).from("4.1")),
      "op/avx saturates sums of 8- and 16-bit integers, which must wrap",
      "Vector instructions are kept for floating-point and bitwise operations only",
      Map.of("OMPI_MCA_op_avx_support", "279")),

  REDUCE_IN_PLACE_CRASH(
      List.of(all(MPICH).from("3.4").before("4.2.1")),
      "a reduce in place to a root other than 0 crashes above 2 KiB",
      "The reduce of MPICH's ch4 device is turned off",
      Map.of("MPIR_CVAR_REDUCE_DEVICE_COLLECTIVE", "0")),

  // Cured inside the Java bindings.

  REDUCE_WRITES_NON_ROOT(
      List.of(all(INTEL)),
      "on uneven hosts, a reduce writes the whole vector into a non-root's receive buffer",
      "The bindings pass scratch memory of the full size"),

  UNSIGNED_AS_SIGNED(
      List.of(all(MPICH).before("4.1")),
      "MAX and MIN compare unsigned integers as signed",
      "The bindings compare BYTE and CHAR themselves; a one-sided call throws"),

  SELF_MESSAGE_WAKES_NO_THREAD(
      List.of(all(MPICH).before("4.1")),
      "a thread's message on COMM_SELF may never reach another thread that is blocked there",
      "Under THREAD_MULTIPLE the bindings poll"),

  WAITALL_MISSES_FAILURE(
      List.of(all(OPEN_MPI).before("5")),
      "under THREAD_MULTIPLE, waitall hangs on a request that has already failed",
      "Under THREAD_MULTIPLE the bindings poll"),

  LONE_ALLTOALLW_SCALES_OFFSETS(
      List.of(all(OPEN_MPI)),
      "on a communicator of one rank, alltoallw multiplies its byte offsets by the extent",
      "The bindings add the offset to the buffer's address"),

  NEIGHBOUR_BLOCKS_SWAPPED(
      List.of(all(OPEN_MPI), all(MPICH).before("5"), all(INTEL)),
      "some neighbour all-to-all calls swap the two blocks of a periodic dimension of 1 or 2",
      "The bindings make an equivalent call"),

  // Met only under a tuning file's rule. Those that no promise cures come first.

  RULE_SIZED_BY_UNUSED_ARGUMENT(
      List.of(all(OPEN_MPI)),
      "rules for allgather, alltoall, gather and scatter read the send count and datatype even"
          + " where MPI ignores them, so ranks crash or choose different algorithms",
      "A rule for all sizes is set by a variable instead; any other is left out"),

  RULE_NEEDS_TWO_RANKS(
      List.of(all(OPEN_MPI)),
      "two_proc fails on any communicator but one of 2 ranks",
      "The rule is left out, unless it is for a barrier of 2 ranks"),

  RULE_SPARBIT_USES_SEND_COUNT(
      List.of(all(OPEN_MPI).from("5")),
      "sparbit moves the send count of the receive datatype, which is wrong in place or where the"
          + " two datatypes differ",
      "The rule is left out"),

  RULE_REORDERS_OPERANDS(
      List.of(all(OPEN_MPI)),
      "rings and most trees combine operands out of order, which is wrong for a non-commutative"
          + " operation",
      "The rule is left out without `--assume commutative`"),

  RULE_SPLITS_BY_OWN_COUNT(
      List.of(all(OPEN_MPI)),
      "algorithms that cut a message into parts do so by each rank's own count, which is wrong"
          + " where ranks use different datatypes",
      "The rule is left out without `--assume like-datatypes`");

  private final List<Releases> releases;
  private final String fault;
  private final String cure;
  private final Map<String, String> settings;

  LibraryFault(List<Releases> releases, String fault, String cure) {
    this(releases, fault, cure, Map.of());
  }

  LibraryFault(List<Releases> releases, String fault, String cure, Map<String, String> settings) {
    this.releases = releases;
    this.fault = fault;
    this.cure = cure;
    this.settings = settings;
  }

  /** Whether that release has the fault. */
  public boolean affects(LibraryVersion library) {
    for (Releases affected : releases) {
      if (affected.contains(library)) {
        return true;
      }
    }
    return false;
  }

  /** The libraries and versions that have it, in words. */
  public String libraries() {
    StringJoiner names = new StringJoiner(", ");
    for (Releases affected : releases) {
      names.add(affected.toString());
    }
    return names.toString();
  }

  /** What goes wrong, as a clause that a message can hold. */
  public String fault() {
    return fault;
  }

  /** What is done about it. */
  public String cure() {
    return cure;
  }

  /** The environment variables that cure it for programs in any language, if there are any. */
  public Map<String, String> settings() {
    return settings;
  }
}
