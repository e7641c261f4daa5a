package mpi;

import mpi.ffi.Constant;
import mpi.ffi.Memory;
import mpi.ffi.MpiLibrary;
import mpi.ffi.NativeFunction;
import org.jspecify.annotations.Nullable;

/** The C routines that the bindings call, named without their {@code MPI_} prefix. */
@SuppressWarnings("ImmutableEnumChecker") // Each remembers its address.
enum Routine {
  Init(Kind.QUERY),
  Init_thread(Kind.QUERY),
  Initialized(Kind.QUERY),
  Finalize(Kind.WAITING),
  Finalized(Kind.QUERY),
  Abort(Kind.QUERY),
  Get_version(Kind.QUERY),
  Get_library_version(Kind.QUERY),
  Get_processor_name(Kind.QUERY),
  Query_thread(Kind.QUERY),
  Is_thread_main(Kind.QUERY),
  Wtime(Kind.QUERY),
  Wtick(Kind.QUERY),
  Error_class(Kind.QUERY),
  Error_string(Kind.QUERY),
  Errhandler_free,
  Comm_create_errhandler,
  Win_create_errhandler,
  File_create_errhandler,
  Buffer_attach,
  Buffer_detach(Kind.WAITING),
  Send(Kind.WAITING),
  Bsend,
  Ssend(Kind.WAITING),
  Rsend(Kind.WAITING),
  Isend,
  Ibsend,
  Issend,
  Irsend,
  Send_init,
  Bsend_init,
  Ssend_init,
  Rsend_init,
  Recv(Kind.WAITING),
  Irecv,
  Recv_init,
  Sendrecv(Kind.WAITING),
  Sendrecv_replace(Kind.WAITING),
  Probe(Kind.WAITING),
  Iprobe,
  Mprobe(Kind.WAITING),
  Improbe,
  Mrecv(Kind.WAITING),
  Imrecv,
  Wait(Kind.WAITING),
  Waitany(Kind.WAITING),
  Waitall(Kind.WAITING),
  Waitsome(Kind.WAITING),
  Test,
  Testany,
  Testall,
  Testsome,
  Start,
  Startall,
  Cancel,
  Request_free,
  Request_get_status,
  Get_count(Kind.QUERY),
  Get_elements(Kind.QUERY),
  Get_elements_x(Kind.QUERY),
  Test_cancelled(Kind.QUERY),
  Status_set_cancelled,
  Status_set_elements,
  Status_set_elements_x,
  Barrier(Kind.WAITING),
  Ibarrier,
  Bcast(Kind.WAITING),
  Ibcast,
  Gather(Kind.WAITING),
  Igather,
  Gatherv(Kind.WAITING),
  Igatherv,
  Scatter(Kind.WAITING),
  Iscatter,
  Scatterv(Kind.WAITING),
  Iscatterv,
  Allgather(Kind.WAITING),
  Iallgather,
  Allgatherv(Kind.WAITING),
  Iallgatherv,
  Alltoall(Kind.WAITING),
  Ialltoall,
  Alltoallv(Kind.WAITING),
  Ialltoallv,
  Alltoallw(Kind.WAITING),
  Ialltoallw,
  Neighbor_allgather(Kind.WAITING),
  Ineighbor_allgather,
  Neighbor_allgatherv(Kind.WAITING),
  Ineighbor_allgatherv,
  Neighbor_alltoall(Kind.WAITING),
  Ineighbor_alltoall,
  Neighbor_alltoallv(Kind.WAITING),
  Ineighbor_alltoallv,
  Reduce(Kind.WAITING),
  Ireduce,
  Allreduce(Kind.WAITING),
  Iallreduce,
  Reduce_scatter(Kind.WAITING),
  Ireduce_scatter,
  Reduce_scatter_block(Kind.WAITING),
  Ireduce_scatter_block,
  Scan(Kind.WAITING),
  Iscan,
  Exscan(Kind.WAITING),
  Iexscan,
  Reduce_local,
  Op_create,
  Op_free,
  Pack,
  Unpack,
  Pack_size,
  Type_contiguous,
  Type_create_hvector,
  Type_create_hindexed,
  Type_create_struct,
  Type_create_resized,
  Type_commit,
  Type_dup,
  Type_free,
  Type_size_x,
  Type_get_extent,
  Type_get_true_extent,
  Type_set_name,
  Type_get_name,
  Info_create,
  Info_set,
  Info_get,
  Info_delete,
  Info_get_nkeys,
  Info_get_nthkey,
  Info_dup,
  Info_free,
  Group_size(Kind.QUERY),
  Group_rank(Kind.QUERY),
  Group_translate_ranks,
  Group_compare,
  Group_union,
  Group_intersection,
  Group_difference,
  Group_incl,
  Group_excl,
  Group_range_incl,
  Group_range_excl,
  Group_free,
  Comm_size(Kind.QUERY),
  Comm_rank(Kind.QUERY),
  Comm_compare,
  Comm_dup(Kind.WAITING),
  Comm_idup,
  Comm_dup_with_info(Kind.WAITING),
  Comm_free(Kind.WAITING),
  Comm_disconnect(Kind.WAITING),
  Comm_group,
  Comm_create(Kind.WAITING),
  Comm_create_group(Kind.WAITING),
  Comm_split(Kind.WAITING),
  Comm_split_type(Kind.WAITING),
  Comm_test_inter(Kind.QUERY),
  Comm_remote_size(Kind.QUERY),
  Comm_remote_group,
  Comm_set_name,
  Comm_get_name(Kind.QUERY),
  Comm_set_info(Kind.WAITING),
  Comm_get_info,
  Comm_get_attr,
  Comm_set_errhandler,
  Comm_get_errhandler,
  Comm_call_errhandler,
  Comm_get_parent,
  Comm_spawn_multiple(Kind.WAITING),
  Comm_accept(Kind.WAITING),
  Comm_connect(Kind.WAITING),
  Intercomm_create(Kind.WAITING),
  Intercomm_merge(Kind.WAITING),
  Cart_create(Kind.WAITING),
  Cart_get(Kind.QUERY),
  Cart_rank(Kind.QUERY),
  Cart_coords(Kind.QUERY),
  Cart_shift(Kind.QUERY),
  Cart_sub(Kind.WAITING),
  Cart_map,
  Graph_create(Kind.WAITING),
  Graph_get,
  Graph_neighbors_count,
  Graph_neighbors,
  Graph_map,
  Dist_graph_create(Kind.WAITING),
  Dist_graph_create_adjacent(Kind.WAITING),
  Dist_graph_neighbors_count,
  Dist_graph_neighbors,
  Topo_test(Kind.QUERY),
  Dims_create,
  Cartdim_get(Kind.QUERY),
  Graphdims_get,
  Open_port,
  Close_port,
  Publish_name,
  Unpublish_name,
  Lookup_name(Kind.WAITING),
  Win_create(Kind.WAITING),
  Win_allocate(Kind.WAITING),
  Win_allocate_shared(Kind.WAITING),
  Win_shared_query,
  Win_create_dynamic(Kind.WAITING),
  Win_attach,
  Win_detach,
  Win_free(Kind.WAITING),
  Win_get_group,
  Win_fence(Kind.WAITING),
  Win_start(Kind.WAITING),
  Win_complete(Kind.WAITING),
  Win_post,
  Win_wait(Kind.WAITING),
  Win_test,
  Win_lock(Kind.WAITING),
  Win_lock_all(Kind.WAITING),
  Win_unlock(Kind.WAITING),
  Win_unlock_all(Kind.WAITING),
  Win_sync,
  Win_flush(Kind.WAITING),
  Win_flush_all(Kind.WAITING),
  Win_flush_local(Kind.WAITING),
  Win_flush_local_all(Kind.WAITING),
  Win_set_errhandler,
  Win_get_errhandler,
  Win_call_errhandler,
  Win_get_attr,
  Win_set_name,
  Win_get_name,
  Win_set_info(Kind.WAITING),
  Win_get_info,
  File_open(Kind.WAITING),
  File_close(Kind.WAITING),
  File_delete,
  File_set_size(Kind.WAITING),
  File_preallocate(Kind.WAITING),
  File_get_size,
  File_get_group,
  File_get_amode,
  File_set_info(Kind.WAITING),
  File_get_info,
  File_set_view(Kind.WAITING),
  File_read(Kind.WAITING),
  File_write(Kind.WAITING),
  File_read_all(Kind.WAITING),
  File_write_all(Kind.WAITING),
  File_iread,
  File_iwrite,
  File_iread_all,
  File_iwrite_all,
  File_read_at(Kind.WAITING),
  File_write_at(Kind.WAITING),
  File_read_at_all(Kind.WAITING),
  File_write_at_all(Kind.WAITING),
  File_iread_at,
  File_iwrite_at,
  File_iread_at_all,
  File_iwrite_at_all,
  File_read_shared(Kind.WAITING),
  File_write_shared(Kind.WAITING),
  File_iread_shared,
  File_iwrite_shared,
  File_read_ordered(Kind.WAITING),
  File_write_ordered(Kind.WAITING),
  File_seek,
  File_seek_shared(Kind.WAITING),
  File_get_position,
  File_get_position_shared,
  File_get_byte_offset,
  File_get_type_extent,
  File_set_atomicity(Kind.WAITING),
  File_get_atomicity,
  File_sync(Kind.WAITING),
  File_set_errhandler,
  File_get_errhandler,
  File_call_errhandler,
  Put,
  Rput,
  Get,
  Rget,
  Accumulate,
  Raccumulate,
  Get_accumulate,
  Rget_accumulate,
  Fetch_and_op,
  Compare_and_swap,
  // Open MPI 5's extensions, whose names start with MPIX_.
  Comm_revoke,
  Comm_is_revoked,
  Comm_shrink(Kind.WAITING),
  Comm_agree(Kind.WAITING),
  Comm_get_failed,
  Comm_ack_failed;

  private enum Kind {
    /** It starts or aborts MPI, or only reads, so another thread may be in MPI meanwhile. */
    QUERY,
    /** It returns whatever other ranks do. */
    LOCAL,
    WAITING
  }

  private final Kind kind;

  /** Looked up at first use, which is also where a call outside MPI's lifetime is refused. */
  private @Nullable NativeFunction function;

  Routine() {
    this(Kind.LOCAL);
  }

  Routine(Kind kind) {
    this.kind = kind;
  }

  /** Makes every routine check again whether it may be called. */
  static void forgetAll() {
    for (Routine routine : values()) {
      routine.function = null;
    }
  }

  /** Calls the routine and returns its error code. */
  int invoke(long... arguments) throws MPIException {
    NativeFunction found = function();
    return kind == Kind.QUERY
        ? (int) found.call(arguments)
        : LibraryEntry.call(this, found, arguments);
  }

  /** Whether it may wait for other ranks. */
  boolean waits() {
    return kind == Kind.WAITING;
  }

  boolean concernsFile() {
    return name().startsWith("File_");
  }

  /** Whether its time depends on storage, and so has no bound. */
  boolean movesFileData() {
    return name().startsWith("File_read") || name().startsWith("File_write");
  }

  void call(long... arguments) throws MPIException {
    Errors.check(invoke(arguments));
  }

  /** Calls a routine whose last parameter, left out here, receives an int. */
  int intResult(long... arguments) throws MPIException {
    return (int) result(arguments);
  }

  /** Calls a routine whose last parameter, left out here, receives a flag. */
  boolean flagResult(long... arguments) throws MPIException {
    return intResult(arguments) != 0;
  }

  /** Calls a routine whose last parameter, left out here, receives a handle or a long. */
  long result(long... arguments) throws MPIException {
    try (Call call = Call.blocking()) {
      return call.values(arguments).result(this);
    }
  }

  /** Calls a routine whose last parameters, left out here, receive a string and its length. */
  String textResult(Constant maxLength, long... arguments) throws MPIException {
    try (Call call = Call.blocking()) {
      long text = call.values(arguments).output(maxLength.value() + 1L);
      call.result(this);
      return Memory.getString(text);
    }
  }

  /** Calls a routine that takes the address of a handle, and returns the handle that it leaves. */
  long update(long handle) throws MPIException {
    try (Call call = Call.blocking()) {
      long slot = call.inOut(handle);
      call.run(this);
      return Memory.getLong(slot);
    }
  }

  NativeFunction function() throws MPIException {
    NativeFunction known = function;
    return known != null ? known : lookUp();
  }

  private NativeFunction lookUp() throws MPIException {
    if (!MpiLibrary.isLoaded()) {
      throw new MPIException(MpiLibrary.description());
    }
    if (!worksAnyTime()) {
      Lifecycle.requireRunning();
    }
    boolean ulfm = compareTo(Comm_revoke) >= 0;
    NativeFunction found = MpiLibrary.function((ulfm ? "MPIX_" : "MPI_") + name());
    // MPICH has some of these names, with nothing behind them on its default device.
    if (ulfm && (found == null || !MpiLibrary.isOpenMpi())) {
      throw Errors.of(
          Constant.ERR_UNSUPPORTED_OPERATION,
          MpiLibrary.description()
              + " cannot outlive a failed rank: use Open MPI 5, and jmpirun --with-ft ulfm");
    }
    if (found == null) {
      throw Errors.of(
          Constant.ERR_UNSUPPORTED_OPERATION,
          MpiLibrary.description()
              + " lacks MPI_"
              + name()
              + ": use a library that has all of MPI 3.1");
    }
    function = found;
    return found;
  }

  private boolean worksAnyTime() {
    return this == Init
        || this == Init_thread
        || this == Initialized
        || this == Finalized
        || this == Get_version
        || this == Get_library_version;
  }
}
