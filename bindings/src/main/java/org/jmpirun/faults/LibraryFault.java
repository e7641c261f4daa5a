package org.jmpirun.faults;

import static org.jmpirun.faults.MpiFamily.INTEL;
import static org.jmpirun.faults.MpiFamily.MPICH;
import static org.jmpirun.faults.MpiFamily.OPEN_MPI;
import static org.jmpirun.faults.Releases.all;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The ways in which MPI libraries break a legal program, each with its cure as its comment.
 * docs/library-faults.md lists the variables. A fault with no known fix is taken to last.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists and maps are unmodifiable.
public enum LibraryFault {
  // Cured by variables that the launcher gives the ranks.

  /**
   * Vector instructions are kept for floating-point and bitwise operations only. The value is
   * op/avx's flags for SSE, SSE2, SSE3, AVX and AVX512F. Its integer arithmetic needs one of the
   * other three, so only that goes back to plain loops.
   */
  SATURATED_NARROW_SUMS(
      List.of(all(OPEN_MPI).from("4.1")),
      "op/avx saturates sums of 8- and 16-bit integers, which must wrap",
      Map.of("OMPI_MCA_op_avx_support", "279")),

  /** The reduce of MPICH's ch4 device is turned off. */
  REDUCE_IN_PLACE_CRASH(
      List.of(all(MPICH).from("3.4").before("4.2.1")),
      "a reduce in place to a root other than 0 crashes above 2 KiB",
      Map.of("MPIR_CVAR_REDUCE_DEVICE_COLLECTIVE", "0")),

  /** osc/sm, whose priority is 100, serves those windows. */
  ALLOCATED_SWAP_CRASH(
      List.of(all(OPEN_MPI).before("5")),
      "within a host, a 64-bit compare-and-swap on an allocated window crashes in osc/rdma",
      Map.of("OMPI_MCA_osc_rdma_priority", "99")),

  /** MPICH's own loops reduce instead of Yaksa's. */
  UNSIGNED_AS_SIGNED(
      List.of(all(MPICH).before("4.1")),
      "MAX and MIN compare unsigned integers as signed",
      Map.of("MPIR_CVAR_ENABLE_YAKSA_REDUCTION", "0")),

  /** Jobs that span hosts keep their ranks' order. */
  GRAPH_REORDERING_FAILS(
      List.of(all(OPEN_MPI).before("5")),
      "reordering a graph topology across hosts fails with libpmix 4.2",
      Map.of("OMPI_MCA_topo", "^treematch")),

  /** UCX's cache of registrations, which rounds the address down, is turned off. */
  UNALIGNED_WINDOW_SHIFTED(
      List.of(all(MPICH).from("3.4").before("4.2.1")),
      "over UCX, a window on memory that is not 16-byte aligned is read and written too low",
      Map.of("UCX_RCACHE_ENABLE", "n")),

  /** Accumulates don't use the transport's atomic operations. */
  TRANSPORT_ATOMICS_LOST(
      List.of(all(OPEN_MPI)),
      "one-sided logical operations within a host, and bitwise ones over TCP, can give wrong values",
      Map.of("OMPI_MCA_osc_rdma_acc_use_amo", "0")),

  /** Short runs are read and written like long ones. */
  GET_ACCUMULATE_SKIPS_SHORT_RUNS(
      List.of(all(OPEN_MPI).before("5")),
      "a get-accumulate doesn't fetch the short runs of a derived datatype, or a long buffer's last few elements",
      Map.of("OMPI_MCA_osc_rdma_network_max_amo", "0")),

  /** Ranks on one host reduce by messages. */
  SHARED_REDUCE_IGNORES_LOWER_BOUND(
      List.of(all(MPICH).from("4.1")),
      "reductions in shared memory corrupt it for a datatype with a negative stride",
      Map.of(
          "MPIR_CVAR_REDUCE_POSIX_INTRA_ALGORITHM", "mpir",
          "MPIR_CVAR_ALLREDUCE_POSIX_INTRA_ALGORITHM", "mpir")),

  /** Ranks on one host run collectives by messages. */
  SHARED_REDUCE_OVERRUNS_BUFFER(
      List.of(all(INTEL)),
      "reductions in shared memory write outside the buffer for a datatype with a negative stride",
      Map.of("I_MPI_COLL_INTRANODE", "pt2pt")),

  /** It always takes Intel's second algorithm. */
  IALLGATHERV_HANGS(
      List.of(all(INTEL)),
      "a long non-blocking allgatherv of uneven blocks hangs",
      Map.of("I_MPI_ADJUST_IALLGATHERV", "2")),

  /** Blocks travel whole unless you {@code --assume like-datatypes}. */
  ALLGATHERV_SPLITS_BY_OWN_TYPE(
      List.of(all(MPICH)),
      "allgatherv cuts blocks by each rank's own datatype, which is wrong where they differ",
      Map.of("MPIR_CVAR_ALLGATHERV_PIPELINE_MSG_SIZE", "0")),

  /** Jobs of 3 ranks or more always use Bruck's, unless you {@code --assume like-datatypes}. */
  ALLGATHERV_SIZED_BY_OWN_TYPE(
      List.of(all(OPEN_MPI).from("4.1")),
      "allgatherv hangs where ranks' datatypes differ, since they choose different algorithms",
      Map.of(
          "OMPI_MCA_coll_tuned_use_dynamic_rules", "1",
          "OMPI_MCA_coll_tuned_allgatherv_algorithm", "2")),

  /**
   * Its bcast is not cut up, and tuned does the other two, unless you {@code --assume
   * like-datatypes}. Among han's modules, 3 is tuned.
   */
  HAN_IGNORES_DATATYPES(
      List.of(all(OPEN_MPI).from("5")),
      "across hosts, han's bcast, gather and allgather are wrong where datatypes differ",
      Map.of(
          "OMPI_MCA_coll_han_use_bcast_algorithm", "simple",
          "OMPI_MCA_coll_han_gather_dynamic_global_communicator_module", "3",
          "OMPI_MCA_coll_han_allgather_dynamic_global_communicator_module", "3")),

  /** tuned reduces instead, and the allreduce is not cut up. */
  HAN_REDUCE_IGNORES_LOWER_BOUND(
      List.of(all(OPEN_MPI).from("5")),
      "across hosts, han's reduce and long allreduce corrupt memory for a datatype with a negative stride",
      Map.of(
          "OMPI_MCA_coll_han_reduce_dynamic_global_communicator_module",
          "3",
          "OMPI_MCA_coll_han_use_allreduce_algorithm",
          "simple")),

  /** The tuned component makes those two calls. */
  HAN_MISPLACES_BLOCKS(
      List.of(all(OPEN_MPI).from("5")),
      "han's gather and scatter mix up blocks where hosts take turns irregularly, as in a b b a",
      Map.of(
          "OMPI_MCA_coll_han_gather_dynamic_global_communicator_module", "3",
          "OMPI_MCA_coll_han_scatter_dynamic_global_communicator_module", "3")),

  // Cured by rules that the launcher adds to the job's tuning.

  /** Rules take recursive doubling or Rabenseifner's where the default is a ring. */
  RING_IGNORES_LOWER_BOUND(
      List.of(all(OPEN_MPI).from("4.1")),
      "the ring allreduce corrupts memory for a datatype whose data doesn't start at its address"),

  /** Rules take a tree there, unless you {@code --assume like-datatypes}. */
  BCAST_SPLITS_BY_OWN_COUNT(
      List.of(all(OPEN_MPI).from("4.1")),
      "on 16 ranks or more, some broadcasts are cut up by each rank's own count, which is wrong"
          + " where datatypes differ"),

  /**
   * A rule takes {@code linear_sync} there, and {@code bruck} is left out, unless you {@code
   * --assume like-datatypes}.
   */
  BRUCK_ALLTOALL_MIXES_UP_TYPES(
      List.of(all(OPEN_MPI).before("5")),
      "Bruck's alltoall, a default from 16 ranks, corrupts memory where the send and receive"
          + " datatypes differ"),

  /** A rule takes the binomial tree. */
  GATHER_MISHANDLES_DERIVED_TYPES(List.of(all(INTEL)), "gather crashes on some derived datatypes"),

  /** Rules take other algorithms, unless you {@code --assume like-datatypes}. */
  ALLGATHER_MISHANDLES_MIXED_TYPES(
      List.of(all(INTEL)), "the k-nomial allgather is wrong where datatypes differ"),

  /** Rules take recursive doubling or Rabenseifner's, and {@code hierarchical} is left out. */
  HIERARCHICAL_ALLREDUCE_CRASH(
      List.of(all(INTEL)),
      "the hierarchical allreduce, and at some sizes the default, crash for a datatype with a negative stride"),

  /**
   * Rules take other algorithms across hosts, and {@code hierarchical} is left out. The bindings
   * also pass scratch memory of the full size.
   */
  REDUCE_WRITES_NON_ROOT(
      List.of(all(INTEL)),
      "on uneven hosts, a reduce writes the whole vector into a non-root's receive buffer"),

  // Cured elsewhere in the launcher.

  /** Ranks load the plug-in in {@code recorder/openmpi}, since no setting helps. */
  UNSIGNED_LONG_AS_SIGNED(
      List.of(all(OPEN_MPI).from("4.1.2").before("4.1.5")),
      "MAX and MIN compare MPI_UNSIGNED_LONG as signed"),

  /** {@code --with-ft ulfm} leaves han out. */
  HAN_CRASHES_UNDER_ULFM(
      List.of(all(OPEN_MPI).from("5")),
      "han crashes where it builds its own communicators after a rank has failed"),

  /**
   * An agent reads all that a rank sent before it reports the rank's exit, so the job gets the
   * abort's code. The bindings also end the JVM at once.
   */
  ABORT_RETURNS(
      List.of(all(MPICH).from("5")),
      "abort asks the launcher to end the job, and returns without waiting for that"),

  // Cured inside the Java bindings.

  /** Under THREAD_MULTIPLE the bindings poll. */
  SELF_MESSAGE_WAKES_NO_THREAD(
      List.of(all(MPICH).before("4.1")),
      "a thread's message on COMM_SELF may never reach another thread that is blocked there"),

  /** Under THREAD_MULTIPLE the bindings poll. */
  WAITALL_MISSES_FAILURE(
      List.of(all(OPEN_MPI).before("5")),
      "under THREAD_MULTIPLE, waitall hangs on a request that has already failed"),

  /** The bindings add the offset to the buffer's address. */
  LONE_ALLTOALLW_SCALES_OFFSETS(
      List.of(all(OPEN_MPI)),
      "on a communicator of one rank, alltoallw multiplies its byte offsets by the extent"),

  /** The bindings pass a packed copy, on every library. */
  DERIVED_TYPES_IN_COLLECTIVES(
      List.of(all(OPEN_MPI), all(MPICH)),
      "some collectives lay out or cut their temporary buffers wrongly for datatypes with gaps,"
          + " moved bounds or no data, and give wrong values, crash or hang"),

  /** The bindings describe the same data as bytes, except in accumulates. */
  DERIVED_FLOAT_INT_CRASH(
      List.of(all(MPICH).from("5")),
      "across hosts, receiving a datatype made of FLOAT_INT can crash with a division by zero"),

  /**
   * The bindings describe the receiving side as bytes. No setting spares C programs: the size of a
   * cell or of UCX's fragment only moves the cut.
   */
  CELL_CUTS_ELEMENT(
      List.of(all(MPICH)),
      "a message over 8 KiB that is sent densely, or fetched from a window, loses data if it is received into pairs or mixed elements with gaps"),

  /** The bindings send from a copy. */
  REDUCE_SCATTER_OVERLAPS(
      List.of(all(MPICH), all(INTEL)),
      "a long reduce-scatter in place ends the job if a rank's part is longer than those before it"),

  /** The bindings scatter the same block to all, which a C rank in the call must match. */
  INTER_IBCAST_WRONG_ROOT(
      List.of(all(MPICH), all(INTEL)),
      "a non-blocking broadcast between groups delivers wrong data unless the root is rank 0"),

  /** The bindings all-reduce one int with BOR, which a C rank in the call must match. */
  INTER_IBARRIER_ENDS_EARLY(
      List.of(all(OPEN_MPI)),
      "a non-blocking barrier between groups can end before all of the other group have entered"),

  /** The bindings deliver the edges and make an adjacent graph, which a C rank cannot match. */
  DIST_GRAPH_RACE(
      List.of(all(MPICH), all(INTEL)),
      "across hosts, dist_graph_create can probe one rank's edges and receive another's"),

  /** The bindings shorten the read to what the file holds, on every library. */
  FILE_READ_PAST_END(
      List.of(all(OPEN_MPI), all(MPICH)),
      "a read that passes the file's end counts bytes that it never got, or never completes"),

  /** The bindings pack and convert the data themselves, on every library. */
  FILE_DATATYPES(
      List.of(all(OPEN_MPI), all(MPICH)),
      "file calls refuse the internal representation, or mishandle external32, padded pair types"
          + " and some derived datatypes"),

  /** The bindings pass a datatype in which the two are the same. */
  ACCUMULATE_AT_LOWER_BOUND(
      List.of(all(OPEN_MPI)),
      "an accumulate takes the target datatype's lower bound for the start of its data"),

  /** The call throws. */
  ACCUMULATE_PADDED_PAIRS(
      List.of(all(OPEN_MPI)),
      "one-sided accumulates of SHORT_INT, LONG_INT and DOUBLE_INT go wrong in a derived datatype"
          + " or outside shared memory"),

  /** The call throws. */
  ACCUMULATE_SHORT_INT(
      List.of(all(INTEL)),
      "one-sided accumulates go wrong on SHORT_INT, and on LONG_INT and DOUBLE_INT in a derived datatype or where several are fetched"),

  /** The bindings swap with the CPU's instruction, as the library does for other ranks. */
  OWN_SWAP_CRASH(
      List.of(all(OPEN_MPI).before("5")),
      "within a host, a 64-bit compare-and-swap on the rank's own memory crashes"),

  /** The bindings make it in short pieces. */
  GET_ACCUMULATE_OVERRUNS(
      List.of(all(OPEN_MPI).before("5")),
      "over TCP, a get-accumulate of 8 KiB or more to a datatype with gaps crashes or hangs"),

  /** The bindings flush after starting such a get or put. */
  RMA_REQUEST_ENDS_EARLY(
      List.of(all(MPICH)),
      "the request of a get with a derived datatype can complete before the data has arrived"),

  /** The bindings use get_accumulate for padded pairs, on every library. */
  FETCH_AND_OP_CUTS_PAIRS(List.of(all(MPICH)), "fetch_and_op of a SHORT_INT fetches a wrong index"),

  /** The bindings make such a window with a unit of 1, and scale displacements themselves. */
  WINDOW_UNITS_MIXED_UP(
      List.of(all(OPEN_MPI).from("5")),
      "where a window's ranks have different displacement units, transfers miss their place"),

  /** The bindings make an equivalent call. */
  NEIGHBOUR_BLOCKS_SWAPPED(
      List.of(all(OPEN_MPI), all(MPICH).before("5"), all(INTEL)),
      "some neighbour all-to-all calls swap the two blocks of a periodic dimension of 1 or 2"),

  // Met only under a tuning file's rule. Those that no promise cures come first.

  /** A rule for all sizes is set by a variable instead; any other is left out. */
  RULE_SIZED_BY_UNUSED_ARGUMENT(
      List.of(all(OPEN_MPI)),
      "rules for allgather, alltoall, gather and scatter read the send count and datatype even"
          + " where MPI ignores them, so ranks crash or choose different algorithms"),

  /** The rule is left out, unless it is for a barrier of 2 ranks. */
  RULE_NEEDS_TWO_RANKS(
      List.of(all(OPEN_MPI)), "two_proc fails on any communicator but one of 2 ranks"),

  /** The rule is left out. */
  RULE_SPARBIT_USES_SEND_COUNT(
      List.of(all(OPEN_MPI).from("5")),
      "sparbit moves the send count of the receive datatype, which is wrong in place or where the"
          + " two datatypes differ"),

  /** A file's {@code ch4_shm_posix_iqueue_cell_size} is left out. */
  SETTING_ENLARGES_CELLS(
      List.of(all(MPICH)),
      "larger shared-memory cells can crash a rank that receives into a datatype with gaps"),

  /** The rule is left out unless you {@code --assume commutative}. */
  RULE_REORDERS_OPERANDS(
      List.of(all(OPEN_MPI)),
      "rings and most trees combine operands out of order, which is wrong for a non-commutative"
          + " operation"),

  /**
   * The rule is left out unless you {@code --assume commutative}, which rules such datatypes out.
   */
  RULE_RING_CORRUPTS_MEMORY(
      List.of(all(MPICH).from("5")),
      "the ring allreduce corrupts memory for a datatype with a negative stride"),

  /** The rule is left out unless you {@code --assume like-datatypes}. */
  RULE_SPLITS_BY_OWN_COUNT(
      List.of(all(OPEN_MPI)),
      "algorithms that cut a message into parts do so by each rank's own count, which is wrong"
          + " where ranks use different datatypes");

  private final List<Releases> releases;
  private final String fault;
  private final Map<String, String> settings;

  LibraryFault(List<Releases> releases, String fault) {
    this(releases, fault, Map.of());
  }

  LibraryFault(List<Releases> releases, String fault, Map<String, String> settings) {
    this.releases = releases;
    this.fault = fault;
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

  /** The environment variables that cure it for programs in any language, if there are any. */
  public Map<String, String> settings() {
    return settings;
  }
}
