package mpi;

import static mpi.Exchanges.AMONG_ALL;
import static mpi.Exchanges.AMONG_NEIGHBORS;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.List;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A group of processes with a message space of its own.
 *
 * <p>Where a call takes an {@code Object} as its buffer, that is an array of primitives, a {@link
 * Buffer} or a {@link MemorySegment}. Data starts at element 0 whatever the position; use {@code
 * MPI.slice} to start elsewhere. Every rank calls a collective, in the same order.
 */
public non-sealed class Comm
    implements Freeable,
        Cloneable,
        AutoCloseable,
        ArrayRequests,
        ArrayRootedCollectives,
        ArrayExchanges,
        ArrayReductions,
        ObjectCalls,
        ScalarReductions,
        FaultTolerance {
  /** For {@link Intracomm#splitType}: the ranks that can share memory. */
  public static final int TYPE_SHARED = 0;

  /** For {@link #setType}: this process alone. */
  protected static final int SELF = 1;

  /** For {@link #setType}: all the job's ranks. */
  protected static final int WORLD = 2;

  private static final long NULL = Handle.COMM_NULL.value();

  /** The library's handle. */
  protected long handle;

  private final Attributes attributes = new Attributes(Attributes.Owner.COMMUNICATOR);
  private final @Nullable Request duplication;
  private boolean predefined;
  private @Nullable Membership membership;
  private Topologies.@Nullable Degrees degrees;
  private @Nullable NeighborOrder neighborOrder;
  private @Nullable ObjectCollectives objectCollectives;

  /** A null communicator. */
  protected Comm() {
    this(NULL);
  }

  /** Wraps a handle. */
  protected Comm(long handle) {
    this.handle = handle;
    duplication = null;
  }

  /** Wraps the handle and the request of a duplication under way. */
  protected Comm(long[] commRequest) {
    handle = commRequest[0];
    duplication = new Request(commRequest[1]);
  }

  /** Makes this {@link #SELF} or {@link #WORLD}. */
  protected final void setType(int type) {
    handle = (type == WORLD ? Handle.COMM_WORLD : Handle.COMM_SELF).value();
    predefined = true;
  }

  /** As {@link #dup()}, with an unchecked exception. */
  @Override
  public Comm clone() {
    try {
      return dup();
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /**
   * A communicator with the same ranks, topology and attributes, whose messages never meet this
   * one's.
   */
  public Comm dup() throws MPIException {
    return withAttributes(new Comm(dup(live())));
  }

  /** Duplicates a handle. */
  protected final long dup(long comm) throws MPIException {
    return Routine.Comm_dup.result(comm);
  }

  /** Starts a duplication. The result is usable once its {@link #getRequest} has completed. */
  public Comm iDup() throws MPIException {
    return withAttributes(new Comm(iDup(live())));
  }

  /** Starts duplicating a handle, and returns the new handle and the request's. */
  protected final long[] iDup(long comm) throws MPIException {
    try (Call call = Call.blocking()) {
      long duplicate = call.value(comm).output(Long.BYTES);
      long request = call.result(Routine.Comm_idup);
      return new long[] {Memory.getLong(duplicate), request};
    }
  }

  /** A duplicate with other hints. */
  public Comm dupWithInfo(@Nullable Info info) throws MPIException {
    return withAttributes(new Comm(dupWithInfo(live(), Info.optional(info))));
  }

  /** Duplicates a handle with other hints. */
  protected final long dupWithInfo(long comm, long info) throws MPIException {
    return Routine.Comm_dup_with_info.result(comm, info);
  }

  /** The request of the {@link #iDup()} that made this communicator, or null. */
  public final @Nullable Request getRequest() {
    return duplication;
  }

  /** The number of ranks; on an intercommunicator, in this process's group. */
  public final int getSize() throws MPIException {
    return Routine.Comm_size.intResult(live());
  }

  /** This process's rank. */
  public final int getRank() throws MPIException {
    return Routine.Comm_rank.intResult(live());
  }

  /** {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int compare(Comm comm1, Comm comm2) throws MPIException {
    return Routine.Comm_compare.intResult(comm1.live(), comm2.live());
  }

  /** Frees the communicator on all its ranks. Operations under way still finish. */
  @Override
  public final void free() throws MPIException {
    release(Routine.Comm_free);
  }

  /** Frees the communicator, unless it is predefined or a null handle. */
  @Override
  public void close() throws MPIException {
    if (!isNull() && !predefined) {
      free();
    }
  }

  /** Waits for the communicator's messages and frees it, so that two jobs can end apart. */
  public final void disconnect() throws MPIException {
    FreedRequests.handOver();
    release(Routine.Comm_disconnect);
  }

  /** Whether this is freed, or stands for a communicator that this process is not part of. */
  public final boolean isNull() {
    return handle == NULL;
  }

  /** Sets hints, on all ranks. */
  public final void setInfo(Info info) throws MPIException {
    Routine.Comm_set_info.call(live(), info.live());
  }

  /** The hints in use, as a new object. */
  public final Info getInfo() throws MPIException {
    return new Info(Routine.Comm_get_info.result(live()));
  }

  /** The members; on an intercommunicator, this process's group. */
  public final Group getGroup() throws MPIException {
    return new Group(Routine.Comm_group.result(live()));
  }

  /** Whether this is an intercommunicator. */
  public final boolean isInter() throws MPIException {
    return Routine.Comm_test_inter.flagResult(live());
  }

  /**
   * Links {@code localComm}'s group with another, whose leader has rank {@code remoteLeader} in
   * this communicator.
   */
  public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    long peers = localComm.getRank() == localLeader ? live() : handle;
    return new Intercomm(
        Routine.Intercomm_create.result(localComm.live(), localLeader, peers, remoteLeader, tag));
  }

  /** {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or {@link MPI#UNDEFINED}. */
  public final int getTopology() throws MPIException {
    return Routine.Topo_test.intResult(live());
  }

  /** Names the communicator on this rank, for tools and messages. */
  public final void setName(String name) throws MPIException {
    Names.set(Routine.Comm_set_name, live(), name);
  }

  /** The communicator's name, which may be empty. */
  public final String getName() throws MPIException {
    return Names.get(Routine.Comm_get_name, live());
  }

  /** A new key for communicators' attributes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey(Attributes.Owner.COMMUNICATOR);
  }

  /** Gives up a key. */
  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(Attributes.Owner.COMMUNICATOR, keyval);
  }

  /** Stores a copy of a serializable value under a key. */
  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    live();
    attributes.set(keyval, value);
  }

  /**
   * A copy of the value under a key, or null. Predefined keys such as {@link MPI#TAG_UB} give an
   * Integer.
   */
  public final @Nullable Object getAttr(int keyval) throws MPIException {
    live();
    if (!List.of(
            MPI.TAG_UB,
            MPI.HOST,
            MPI.IO,
            MPI.WTIME_IS_GLOBAL,
            MPI.APPNUM,
            MPI.LASTUSEDCODE,
            MPI.UNIVERSE_SIZE)
        .contains(keyval)) {
      return attributes.get(keyval);
    }
    Long address = Attributes.predefined(Routine.Comm_get_attr, handle, keyval);
    if (address == null) {
      return null;
    }
    int value = Memory.getInt(address);
    return keyval == MPI.WTIME_IS_GLOBAL ? (Object) (value != 0) : value;
  }

  /** Removes the value under a key. */
  public final void deleteAttr(int keyval) throws MPIException {
    live();
    attributes.delete(keyval);
  }

  /** Sets what the library's errors lead to here. Communicators made from this one inherit it. */
  public final void setErrhandler(Errhandler errhandler) throws MPIException {
    errhandler.setOn(Routine.Comm_set_errhandler, live());
  }

  /** The error handler in force. */
  public final Errhandler getErrhandler() throws MPIException {
    return Errhandler.of(Routine.Comm_get_errhandler, live());
  }

  /** Runs the error handler with this code. */
  public void callErrhandler(int errorCode) throws MPIException {
    Routine.Comm_call_errhandler.call(live(), errorCode);
  }

  /** Ends the job with this exit code. */
  public final void abort(int errorcode) throws MPIException {
    Routine.Abort.call(live(), errorcode);
    // LibraryFault.ABORT_RETURNS: the program would run on until the launcher ended it.
    Runtime.getRuntime().halt(errorcode);
  }

  /** Sends, and returns once the buffer may be reused. */
  public final void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointToPoint.send(Routine.Send, this, buf, count, type, dest, tag);
  }

  /** Starts a send. */
  public final Request iSend(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Isend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #iSend(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Request iSend(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Isend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sets up a send to be started many times. */
  public final Prequest sendInit(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Send_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #sendInit(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Prequest sendInit(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Send_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sends through the buffer of {@link MPI#attachBuffer}, without waiting for the receiver. */
  public final void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointToPoint.send(Routine.Bsend, this, buf, count, type, dest, tag);
  }

  /** Starts a buffered send. */
  public final Request ibSend(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Ibsend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #ibSend(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Request ibSend(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Ibsend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sets up a buffered send to be started many times. */
  public final Prequest bSendInit(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Bsend_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #bSendInit(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Prequest bSendInit(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Bsend_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sends, and returns once the receive has begun. */
  public final void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointToPoint.send(Routine.Ssend, this, buf, count, type, dest, tag);
  }

  /** Starts a synchronous send. */
  public final Request isSend(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Issend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #isSend(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Request isSend(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Issend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sets up a synchronous send to be started many times. */
  public final Prequest sSendInit(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Ssend_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #sSendInit(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Prequest sSendInit(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Ssend_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sends to a rank that has already started the matching receive. */
  public final void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointToPoint.send(Routine.Rsend, this, buf, count, type, dest, tag);
  }

  /** Starts a ready send. */
  public final Request irSend(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Irsend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #irSend(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Request irSend(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Irsend, Access.READ, this, buf, count, type, dest, tag);
  }

  /** Sets up a ready send to be started many times. */
  public final Prequest rSendInit(Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Rsend_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /** As {@link #rSendInit(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Prequest rSendInit(MemorySegment buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return PointToPoint.prepare(Routine.Rsend_init, Access.READ, this, buf, count, type, dest, tag);
  }

  /**
   * Waits for a message of at most {@code count} items. The rest of the buffer is left as it was.
   */
  public final Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return PointToPoint.receive(this, buf, count, type, source, tag);
  }

  /** Starts a receive. */
  public final Request iRecv(Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Irecv, Access.WRITE, this, buf, count, type, source, tag);
  }

  /** As {@link #iRecv(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Request iRecv(MemorySegment buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return PointToPoint.start(Routine.Irecv, Access.WRITE, this, buf, count, type, source, tag);
  }

  /** Sets up a receive to be started many times. */
  public final Prequest recvInit(Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return PointToPoint.prepare(
        Routine.Recv_init, Access.WRITE, this, buf, count, type, source, tag);
  }

  /** As {@link #recvInit(Buffer, int, Datatype, int, int)}, on native segments. */
  public final Prequest recvInit(MemorySegment buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return PointToPoint.prepare(
        Routine.Recv_init, Access.WRITE, this, buf, count, type, source, tag);
  }

  /** Sends and receives at once, so that a ring of ranks cannot deadlock. */
  public final Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try (Call call = Call.blocking()) {
      call.data(sendbuf, Access.READ, sendcount, sendtype).value(dest).value(sendtag);
      call.data(recvbuf, Access.WRITE, recvcount, recvtype).value(source).value(recvtag);
      return call.value(live()).status(Routine.Sendrecv);
    }
  }

  /** Sends a buffer, and receives into the same one. */
  public final Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    try (Call call = Call.blocking()) {
      call.data(buf, Access.UPDATE, count, type).value(dest).value(sendtag);
      return call.value(source).value(recvtag).value(live()).status(Routine.Sendrecv_replace);
    }
  }

  /** Waits for a matching message, and describes it without receiving it. */
  public final Status probe(int source, int tag) throws MPIException {
    try (Call call = Call.blocking()) {
      return call.value(source).value(tag).value(live()).status(Routine.Probe);
    }
  }

  /** Describes a matching message that has arrived, or returns null. */
  public final @Nullable Status iProbe(int source, int tag) throws MPIException {
    try (Call call = Call.blocking()) {
      return call.value(source).value(tag).value(live()).statusIfReady(Routine.Iprobe);
    }
  }

  /** Packs items into an array at a position, and returns the position after them. */
  public final int pack(
      @Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    int bytes = packedBytes(incount, type);
    try (Call call = Call.blocking()) {
      call.data(inbuf, Access.READ, incount, type)
          .buffer(MPI.slice(outbuf, position), Access.WRITE, bytes, MPI.PACKED)
          .value(bytes)
          .inOut(0);
      call.value(live()).run(Routine.Pack);
      return position + bytes;
    }
  }

  /** Unpacks items from an array at a position, and returns the position after them. */
  public final int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    int bytes = packedBytes(outcount, type);
    try (Call call = Call.blocking()) {
      call.buffer(MPI.slice(inbuf, position), Access.READ, bytes, MPI.PACKED).value(bytes).inOut(0);
      call.data(outbuf, Access.WRITE, outcount, type).value(live()).run(Routine.Unpack);
      return position + bytes;
    }
  }

  /** The most bytes that packing so many items takes. */
  public final int packSize(int incount, Datatype type) throws MPIException {
    packedBytes(incount, type);
    return Routine.Pack_size.intResult(incount, type.committed(), live());
  }

  /** Waits until every rank has called it. */
  public final void barrier() throws MPIException {
    Exchanges.barrier(Call.blocking(), this);
  }

  /** Starts a barrier. */
  public final Request iBarrier() throws MPIException {
    return Exchanges.barrier(Call.nonBlocking(), this);
  }

  /** Copies the root's buffer to every rank. */
  public final void bcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    RootedCollectives.bcast(Call.blocking(), this, buf, count, type, root);
  }

  /** Starts a broadcast. */
  public final Request iBcast(Buffer buf, int count, Datatype type, int root) throws MPIException {
    return RootedCollectives.bcast(Call.nonBlocking(), this, buf, count, type, root);
  }

  /** As {@link #iBcast(Buffer, int, Datatype, int)}, on native segments. */
  public final Request iBcast(MemorySegment buf, int count, Datatype type, int root)
      throws MPIException {
    return RootedCollectives.bcast(Call.nonBlocking(), this, buf, count, type, root);
  }

  /**
   * Collects a block from each rank at the root, in rank order. {@code recvcount} is one block's.
   */
  public final void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    RootedCollectives.gather(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts a gather. */
  public final Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.gather(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** As {@link #iGather(Buffer, int, Datatype, Buffer, int, Datatype, int)}, on native segments. */
  public final Request iGather(
      @Nullable MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.gather(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /**
   * A gather in place: the root's own block is already in its buffer, and the others send theirs.
   */
  public final void gather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    RootedCollectives.gather(
        Call.blocking(), this, inPlaceAt(root, buf), count, type, buf, count, type, root);
  }

  /** Starts a gather in place. */
  public final Request iGather(Buffer buf, int count, Datatype type, int root) throws MPIException {
    return RootedCollectives.gather(
        Call.nonBlocking(), this, inPlaceAt(root, buf), count, type, buf, count, type, root);
  }

  /** As {@link #iGather(Buffer, int, Datatype, int)}, on native segments. */
  public final Request iGather(MemorySegment buf, int count, Datatype type, int root)
      throws MPIException {
    return RootedCollectives.gather(
        Call.nonBlocking(), this, inPlaceAt(root, buf), count, type, buf, count, type, root);
  }

  /** A gather with a count and a displacement for each rank's block. */
  public final void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    RootedCollectives.gatherv(
        Call.blocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype,
        root);
  }

  /** Starts a gather of uneven blocks. */
  public final Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.gatherv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype,
        root);
  }

  /**
   * As {@link #iGatherv(Buffer, int, Datatype, Buffer, int[], int[], Datatype, int)}, on native
   * segments.
   */
  public final Request iGatherv(
      @Nullable MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable MemorySegment recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.gatherv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype,
        root);
  }

  /** The root's side of a gather of uneven blocks, with its own block in place. */
  public final void gatherv(
      @Nullable Object recvbuf, int[] recvcounts, int[] displs, Datatype recvtype, int root)
      throws MPIException {
    RootedCollectives.gatherv(
        Call.blocking(),
        this,
        Call.IN_PLACE,
        0,
        recvtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype,
        root);
  }

  /** Starts the root's side of a gather of uneven blocks, in place. */
  public final Request iGatherv(
      Buffer recvbuf, int[] recvcounts, int[] displs, Datatype recvtype, int root)
      throws MPIException {
    return RootedCollectives.gatherv(
        Call.nonBlocking(),
        this,
        Call.IN_PLACE,
        0,
        recvtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype,
        root);
  }

  /** As {@link #iGatherv(Buffer, int[], int[], Datatype, int)}, on native segments. */
  public final Request iGatherv(
      MemorySegment recvbuf, int[] recvcounts, int[] displs, Datatype recvtype, int root)
      throws MPIException {
    return RootedCollectives.gatherv(
        Call.nonBlocking(),
        this,
        Call.IN_PLACE,
        0,
        recvtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype,
        root);
  }

  /** The other ranks' side of a gather of uneven blocks. */
  public final void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    RootedCollectives.gatherv(
        Call.blocking(), this, sendbuf, sendcount, sendtype, null, null, null, sendtype, root);
  }

  /** Starts the other ranks' side of a gather of uneven blocks. */
  public final Request iGatherv(Buffer sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return RootedCollectives.gatherv(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, null, null, null, sendtype, root);
  }

  /** As {@link #iGatherv(Buffer, int, Datatype, int)}, on native segments. */
  public final Request iGatherv(MemorySegment sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return RootedCollectives.gatherv(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, null, null, null, sendtype, root);
  }

  /** Deals the root's buffer out, a block to each rank. {@code sendcount} is one block's. */
  public final void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    RootedCollectives.scatter(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts a scatter. */
  public final Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.scatter(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /**
   * As {@link #iScatter(Buffer, int, Datatype, Buffer, int, Datatype, int)}, on native segments.
   */
  public final Request iScatter(
      @Nullable MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.scatter(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /**
   * A scatter in place: the root's own block stays in its buffer, and the others receive theirs.
   */
  public final void scatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    RootedCollectives.scatter(
        Call.blocking(), this, buf, count, type, inPlaceAt(root, buf), count, type, root);
  }

  /** Starts a scatter in place. */
  public final Request iScatter(Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return RootedCollectives.scatter(
        Call.nonBlocking(), this, buf, count, type, inPlaceAt(root, buf), count, type, root);
  }

  /** As {@link #iScatter(Buffer, int, Datatype, int)}, on native segments. */
  public final Request iScatter(MemorySegment buf, int count, Datatype type, int root)
      throws MPIException {
    return RootedCollectives.scatter(
        Call.nonBlocking(), this, buf, count, type, inPlaceAt(root, buf), count, type, root);
  }

  /** A scatter with a count and a displacement for each rank's block. */
  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    RootedCollectives.scatterv(
        Call.blocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcount,
        recvtype,
        root);
  }

  /** Starts a scatter of uneven blocks. */
  public final Request iScatterv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.scatterv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcount,
        recvtype,
        root);
  }

  /**
   * As {@link #iScatterv(Buffer, int[], int[], Datatype, Buffer, int, Datatype, int)}, on native
   * segments.
   */
  public final Request iScatterv(
      @Nullable MemorySegment sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      @Nullable MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return RootedCollectives.scatterv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcount,
        recvtype,
        root);
  }

  /** The root's side of a scatter of uneven blocks, with its own block left in place. */
  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      int root)
      throws MPIException {
    RootedCollectives.scatterv(
        Call.blocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        Call.IN_PLACE,
        0,
        sendtype,
        root);
  }

  /** Starts the root's side of a scatter of uneven blocks, in place. */
  public final Request iScatterv(
      Buffer sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      int root)
      throws MPIException {
    return RootedCollectives.scatterv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        Call.IN_PLACE,
        0,
        sendtype,
        root);
  }

  /** As {@link #iScatterv(Buffer, int[], int[], Datatype, int)}, on native segments. */
  public final Request iScatterv(
      MemorySegment sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] sdispls,
      Datatype sendtype,
      int root)
      throws MPIException {
    return RootedCollectives.scatterv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        Call.IN_PLACE,
        0,
        sendtype,
        root);
  }

  /** The other ranks' side of a scatter of uneven blocks. */
  public final void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    RootedCollectives.scatterv(
        Call.blocking(), this, null, null, null, recvtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts the other ranks' side of a scatter of uneven blocks. */
  public final Request iScatterv(Buffer recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return RootedCollectives.scatterv(
        Call.nonBlocking(), this, null, null, null, recvtype, recvbuf, recvcount, recvtype, root);
  }

  /** As {@link #iScatterv(Buffer, int, Datatype, int)}, on native segments. */
  public final Request iScatterv(MemorySegment recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return RootedCollectives.scatterv(
        Call.nonBlocking(), this, null, null, null, recvtype, recvbuf, recvcount, recvtype, root);
  }

  /** A gather whose result goes to every rank. */
  public final void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    AMONG_ALL.allGather(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts an all-gather. */
  public final Request iAllGather(
      Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allGather(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** As {@link #iAllGather(Buffer, int, Datatype, Buffer, int, Datatype)}, on native segments. */
  public final Request iAllGather(
      MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allGather(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** An all-gather in place: each rank's own block is already in its buffer. */
  public final void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
    AMONG_ALL.allGather(Call.blocking(), this, Call.IN_PLACE, count, type, buf, count, type);
  }

  /** Starts an all-gather in place. */
  public final Request iAllGather(Buffer buf, int count, Datatype type) throws MPIException {
    return AMONG_ALL.allGather(
        Call.nonBlocking(), this, Call.IN_PLACE, count, type, buf, count, type);
  }

  /** As {@link #iAllGather(Buffer, int, Datatype)}, on native segments. */
  public final Request iAllGather(MemorySegment buf, int count, Datatype type) throws MPIException {
    return AMONG_ALL.allGather(
        Call.nonBlocking(), this, Call.IN_PLACE, count, type, buf, count, type);
  }

  /** An all-gather with a count and a displacement for each rank's block. */
  public final void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    AMONG_ALL.allGatherv(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype);
  }

  /** Starts an all-gather of uneven blocks. */
  public final Request iAllGatherv(
      Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allGatherv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /**
   * As {@link #iAllGatherv(Buffer, int, Datatype, Buffer, int[], int[], Datatype)}, on native
   * segments.
   */
  public final Request iAllGatherv(
      MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      MemorySegment recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allGatherv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** An all-gather of uneven blocks in place. */
  public final void allGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    AMONG_ALL.allGatherv(
        Call.blocking(), this, Call.IN_PLACE, 0, recvtype, recvbuf, recvcounts, displs, recvtype);
  }

  /** Starts an all-gather of uneven blocks in place. */
  public final Request iAllGatherv(
      Buffer recvbuf, int @Nullable [] recvcounts, int @Nullable [] displs, Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allGatherv(
        Call.nonBlocking(),
        this,
        Call.IN_PLACE,
        0,
        recvtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** As {@link #iAllGatherv(Buffer, int[], int[], Datatype)}, on native segments. */
  public final Request iAllGatherv(
      MemorySegment recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allGatherv(
        Call.nonBlocking(),
        this,
        Call.IN_PLACE,
        0,
        recvtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** Sends block j of rank i to block i of rank j. The counts are one block's. */
  public final void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    AMONG_ALL.allToAll(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts an all-to-all. */
  public final Request iAllToAll(
      Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allToAll(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** As {@link #iAllToAll(Buffer, int, Datatype, Buffer, int, Datatype)}, on native segments. */
  public final Request iAllToAll(
      MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allToAll(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** An all-to-all with a count and a displacement for each block. */
  public final void allToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    AMONG_ALL.allToAllv(
        Call.blocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** Starts an all-to-all of uneven blocks. */
  public final Request iAllToAllv(
      Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allToAllv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /**
   * As {@link #iAllToAllv(Buffer, int[], int[], Datatype, Buffer, int[], int[], Datatype)}, on
   * native segments.
   */
  public final Request iAllToAllv(
      MemorySegment sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      MemorySegment recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_ALL.allToAllv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** An all-to-all with a datatype for each block and displacements in bytes, on direct buffers. */
  public final void allToAllw(
      Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    Exchanges.allToAllw(
        Call.blocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtypes,
        recvbuf,
        recvcounts,
        rdispls,
        recvtypes);
  }

  /**
   * As {@link #allToAllw(Buffer, int[], int[], Datatype[], Buffer, int[], int[], Datatype[])}, on
   * native segments.
   */
  public final void allToAllw(
      MemorySegment sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      MemorySegment recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    Exchanges.allToAllw(
        Call.blocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtypes,
        recvbuf,
        recvcounts,
        rdispls,
        recvtypes);
  }

  /** Starts an all-to-all with a datatype for each block. */
  public final Request iAllToAllw(
      Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      Buffer recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return Exchanges.allToAllw(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtypes,
        recvbuf,
        recvcounts,
        rdispls,
        recvtypes);
  }

  /**
   * As {@link #iAllToAllw(Buffer, int[], int[], Datatype[], Buffer, int[], int[], Datatype[])}, on
   * native segments.
   */
  public final Request iAllToAllw(
      MemorySegment sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      MemorySegment recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return Exchanges.allToAllw(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtypes,
        recvbuf,
        recvcounts,
        rdispls,
        recvtypes);
  }

  /** Sends one block to all the neighbours in the topology, and receives a block from each. */
  public final void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    AMONG_NEIGHBORS.allGather(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts an all-gather among neighbours. */
  public final Request iNeighborAllGather(
      Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allGather(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /**
   * As {@link #iNeighborAllGather(Buffer, int, Datatype, Buffer, int, Datatype)}, on native
   * segments.
   */
  public final Request iNeighborAllGather(
      MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allGather(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** An all-gather among neighbours, with a count and a displacement for each block received. */
  public final void neighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    AMONG_NEIGHBORS.allGatherv(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype);
  }

  /** Starts an all-gather of uneven blocks among neighbours. */
  public final Request iNeighborAllGatherv(
      Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allGatherv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /**
   * As {@link #iNeighborAllGatherv(Buffer, int, Datatype, Buffer, int[], int[], Datatype)}, on
   * native segments.
   */
  public final Request iNeighborAllGatherv(
      MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      MemorySegment recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allGatherv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** Sends each neighbour in the topology a block of its own, and receives a block from each. */
  public final void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    AMONG_NEIGHBORS.allToAll(
        Call.blocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts an all-to-all among neighbours. */
  public final Request iNeighborAllToAll(
      Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allToAll(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /**
   * As {@link #iNeighborAllToAll(Buffer, int, Datatype, Buffer, int, Datatype)}, on native
   * segments.
   */
  public final Request iNeighborAllToAll(
      MemorySegment sendbuf,
      int sendcount,
      Datatype sendtype,
      MemorySegment recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allToAll(
        Call.nonBlocking(), this, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** An all-to-all among neighbours, with a count and a displacement for each block. */
  public final void neighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    AMONG_NEIGHBORS.allToAllv(
        Call.blocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** Starts an all-to-all of uneven blocks among neighbours. */
  public final Request iNeighborAllToAllv(
      Buffer sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allToAllv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /**
   * As {@link #iNeighborAllToAllv(Buffer, int[], int[], Datatype, Buffer, int[], int[], Datatype)},
   * on native segments.
   */
  public final Request iNeighborAllToAllv(
      MemorySegment sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      MemorySegment recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return AMONG_NEIGHBORS.allToAllv(
        Call.nonBlocking(),
        this,
        sendbuf,
        sendcounts,
        sdispls,
        sendtype,
        recvbuf,
        recvcounts,
        displs,
        recvtype);
  }

  /** Combines the ranks' buffers item by item, into the root's. */
  public final void reduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    Reductions.reduce(Call.blocking(), this, sendbuf, recvbuf, count, type, op, root);
  }

  /** Starts a reduction. */
  public final Request iReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.reduce(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op, root);
  }

  /** As {@link #iReduce(Buffer, Buffer, int, Datatype, Op, int)}, on native segments. */
  public final Request iReduce(
      @Nullable MemorySegment sendbuf,
      @Nullable MemorySegment recvbuf,
      int count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    return Reductions.reduce(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op, root);
  }

  /** A reduction in place: the result replaces the root's input. */
  public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    Reductions.reduce(Call.blocking(), this, null, buf, count, type, op, root);
  }

  /** Starts a reduction in place. */
  public final Request iReduce(Buffer buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.reduce(Call.nonBlocking(), this, null, buf, count, type, op, root);
  }

  /** As {@link #iReduce(Buffer, int, Datatype, Op, int)}, on native segments. */
  public final Request iReduce(MemorySegment buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.reduce(Call.nonBlocking(), this, null, buf, count, type, op, root);
  }

  /** A reduction whose result goes to every rank. */
  public final void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.allReduce(this, sendbuf, recvbuf, count, type, op);
  }

  /** Starts an all-reduce. */
  public final Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.allReduce(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** As {@link #iAllReduce(Buffer, Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iAllReduce(
      @Nullable MemorySegment sendbuf,
      @Nullable MemorySegment recvbuf,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    return Reductions.allReduce(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** An all-reduce in place: the result replaces the input. */
  public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.allReduce(this, null, buf, count, type, op);
  }

  /** Starts an all-reduce in place. */
  public final Request iAllReduce(Buffer buf, int count, Datatype type, Op op) throws MPIException {
    return Reductions.allReduce(Call.nonBlocking(), this, null, buf, count, type, op);
  }

  /** As {@link #iAllReduce(Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iAllReduce(MemorySegment buf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.allReduce(Call.nonBlocking(), this, null, buf, count, type, op);
  }

  /** A reduction whose result is dealt out, {@code recvcounts[i]} items to rank i. */
  public final void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    Reductions.reduceScatter(Call.blocking(), this, sendbuf, recvbuf, recvcounts, type, op);
  }

  /** Starts a reduce-scatter. */
  public final Request iReduceScatter(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return Reductions.reduceScatter(
        Call.nonBlocking(), this, sendbuf, recvbuf, recvcounts, type, op);
  }

  /** As {@link #iReduceScatter(Buffer, Buffer, int[], Datatype, Op)}, on native segments. */
  public final Request iReduceScatter(
      @Nullable MemorySegment sendbuf,
      @Nullable MemorySegment recvbuf,
      int[] recvcounts,
      Datatype type,
      Op op)
      throws MPIException {
    return Reductions.reduceScatter(
        Call.nonBlocking(), this, sendbuf, recvbuf, recvcounts, type, op);
  }

  /** A reduce-scatter in place: the result replaces the start of the input. */
  public final void reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    Reductions.reduceScatter(Call.blocking(), this, null, buf, recvcounts, type, op);
  }

  /** Starts a reduce-scatter in place. */
  public final Request iReduceScatter(Buffer buf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return Reductions.reduceScatter(Call.nonBlocking(), this, null, buf, recvcounts, type, op);
  }

  /** As {@link #iReduceScatter(Buffer, int[], Datatype, Op)}, on native segments. */
  public final Request iReduceScatter(MemorySegment buf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return Reductions.reduceScatter(Call.nonBlocking(), this, null, buf, recvcounts, type, op);
  }

  /** A reduction whose result is dealt out, {@code recvcount} items to each rank. */
  public final void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    Reductions.reduceScatterBlock(Call.blocking(), this, sendbuf, recvbuf, recvcount, type, op);
  }

  /** Starts a reduce-scatter of equal blocks. */
  public final Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return Reductions.reduceScatterBlock(
        Call.nonBlocking(), this, sendbuf, recvbuf, recvcount, type, op);
  }

  /** As {@link #iReduceScatterBlock(Buffer, Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iReduceScatterBlock(
      @Nullable MemorySegment sendbuf,
      @Nullable MemorySegment recvbuf,
      int recvcount,
      Datatype type,
      Op op)
      throws MPIException {
    return Reductions.reduceScatterBlock(
        Call.nonBlocking(), this, sendbuf, recvbuf, recvcount, type, op);
  }

  /** A reduce-scatter of equal blocks in place: the result replaces the start of the input. */
  public final void reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op)
      throws MPIException {
    Reductions.reduceScatterBlock(Call.blocking(), this, null, buf, recvcount, type, op);
  }

  /** Starts a reduce-scatter of equal blocks in place. */
  public final Request iReduceScatterBlock(Buffer buf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return Reductions.reduceScatterBlock(Call.nonBlocking(), this, null, buf, recvcount, type, op);
  }

  /** As {@link #iReduceScatterBlock(Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iReduceScatterBlock(MemorySegment buf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return Reductions.reduceScatterBlock(Call.nonBlocking(), this, null, buf, recvcount, type, op);
  }

  /** Combines two buffers of this process item by item, into the second. */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.local(inBuf, inOutBuf, count, type, op);
  }

  /** Such as {@code Intracomm[MPI_COMM_WORLD, rank 1 of 4]}. */
  @Override
  public String toString() {
    return Descriptions.of(this);
  }

  final long live() throws MPIException {
    if (isNull()) {
      throw Errors.nullHandle(Constant.ERR_COMM, "communicator");
    }
    return handle;
  }

  final Membership membership() throws MPIException {
    Membership known = membership;
    if (known == null) {
      known = Membership.of(this);
      membership = known;
    }
    return known;
  }

  final Topologies.Degrees degrees() throws MPIException {
    Topologies.Degrees known = degrees;
    if (known == null) {
      known = Topologies.count(this);
      degrees = known;
    }
    return known;
  }

  final NeighborOrder neighborOrder() throws MPIException {
    NeighborOrder known = neighborOrder;
    if (known == null) {
      known = new NeighborOrder(this);
      neighborOrder = known;
    }
    return known;
  }

  final ObjectCollectives objectCollectives() throws MPIException {
    live();
    if (objectCollectives == null) {
      objectCollectives = new ObjectCollectives(this);
    }
    return objectCollectives;
  }

  final <T extends Comm> T withAttributes(T duplicate) {
    ((Comm) duplicate).attributes.copyFrom(attributes);
    return duplicate;
  }

  /** For the calls in which some library uses a rank as an index without checking it. */
  final void requireRank(int rank) throws MPIException {
    if (rank < 0 || rank >= getSize()) {
      throw Errors.of(Constant.ERR_RANK, "there is no rank " + rank + " among " + getSize());
    }
  }

  final @Nullable Object inPlaceAt(int root, @Nullable Object buffer) throws MPIException {
    return membership().isRoot(root) ? Call.IN_PLACE : buffer;
  }

  private void release(Routine routine) throws MPIException {
    if (predefined) {
      throw Errors.predefined(Constant.ERR_COMM, "communicator");
    }
    if (objectCollectives != null) {
      objectCollectives.free(routine);
    }
    handle = routine.update(live());
  }

  private static int packedBytes(int count, Datatype type) throws MPIException {
    long bytes = Errors.requireCount(count) * type.layout().size();
    if (bytes > Integer.MAX_VALUE) {
      throw Errors.of(Constant.ERR_COUNT, bytes + " packed bytes do not fit an array");
    }
    return (int) bytes;
  }
}
