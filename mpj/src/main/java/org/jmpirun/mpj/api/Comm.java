package org.jmpirun.mpj.api;

import static org.jmpirun.mpj.api.Sender.Mode.BUFFERED;
import static org.jmpirun.mpj.api.Sender.Mode.STANDARD;
import static org.jmpirun.mpj.api.Sender.Mode.SYNCHRONOUS;

import org.jspecify.annotations.Nullable;

/** A communicator. A buffer is an array, an offset in its elements, a count and a datatype. */
public class Comm {
  public Group group;

  /** The ranks that messages go to, which in an intercommunicator are the other side's. */
  final Group peers;

  private final int rank;
  private volatile @Nullable Live live;

  private record Live(Session session, mpi.Comm engine, Sender sender, Receiver receiver) {}

  /** The null communicator. */
  Comm() {
    group = new Group();
    peers = group;
    rank = MPI.UNDEFINED;
  }

  Comm(Session session, mpi.Comm engine) {
    try {
      group = Group.taking(engine.getGroup());
      peers = engine instanceof mpi.Intercomm inter ? Group.taking(inter.getRemoteGroup()) : group;
      rank = engine.getRank();
    } catch (mpi.MPIException e) {
      throw Engine.translated(e);
    }
    live =
        new Live(
            session,
            engine,
            new Sender(session, engine, peers.members),
            new Receiver(session, engine));
    session.communicators.add(this);
  }

  public int Size() throws MPIException {
    return group.Size();
  }

  public int Rank() throws MPIException {
    return rank;
  }

  public Group Group() throws MPIException {
    return group;
  }

  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    if (comm1.equals(comm2)) {
      return MPI.IDENT;
    }
    // The constants grow with the difference.
    int groups =
        Math.max(Group.Compare(comm1.group, comm2.group), Group.Compare(comm1.peers, comm2.peers));
    return groups == MPI.IDENT ? MPI.CONGRUENT : groups;
  }

  /** A communicator of the same ranks, whose messages are apart from this one's. */
  @Override
  public Object clone() throws MPIException {
    return new Comm(session(), Engine.get(engine()::dup));
  }

  /** Frees a communicator that the program made, and leaves the predefined ones as they are. */
  public void Free() throws MPIException {
    Live freed = live;
    if (freed != null && !equals(MPI.COMM_WORLD) && !equals(MPI.COMM_SELF)) {
      live = null;
      freed.session.communicators.remove(this);
      freed.receiver.dropProbed();
      Engine.run(freed.engine::free);
    }
  }

  public boolean Test_inter() throws MPIException {
    return this instanceof Intercomm;
  }

  /** Joins two groups, whose leaders can reach each other through this communicator. */
  public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return new Intercomm(
        session(),
        Engine.get(
            () ->
                engine()
                    .createIntercomm(
                        localComm.engine(), localLeader, remoteLeader, Engine.tag(tag))));
  }

  /** The value of {@link MPI#TAG_UB}, {@link MPI#HOST} or {@link MPI#IO}; otherwise null. */
  public @Nullable Object Attr_get(int keyval) throws MPIException {
    if (keyval == MPI.TAG_UB) {
      return Engine.highestTag();
    }
    if (keyval == MPI.HOST) {
      return MPI.PROC_NULL;
    }
    return keyval == MPI.IO ? MPI.ANY_SOURCE : null;
  }

  /** The API has no way to set an attribute, so there is none to delete. */
  public void Attr_delete(int keyval) throws MPIException {}

  /** {@link MPI#CART}, {@link MPI#GRAPH} or {@link MPI#UNDEFINED}. */
  public int Topo_test() throws MPIException {
    return MPI.UNDEFINED;
  }

  /** Ends the job with an exit code. */
  public void Abort(int errorcode) throws MPIException {
    Engine.run(() -> engine().abort(errorcode));
  }

  /** Returns at once for up to 128 KiB, and may otherwise wait for the receive. */
  public void Send(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    senderTo(dest).send(STANDARD, buf, offset, count, datatype, dest, tag);
  }

  public Request Isend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        senderTo(dest).startInBackground(STANDARD, buf, offset, count, datatype, dest, tag));
  }

  public Prequest Send_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        () -> senderTo(dest).startInBackground(STANDARD, buf, offset, count, datatype, dest, tag));
  }

  /** Waits until the message is received or probed. */
  public void Ssend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    senderTo(dest).send(SYNCHRONOUS, buf, offset, count, datatype, dest, tag);
  }

  public Request Issend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        senderTo(dest).startInBackground(SYNCHRONOUS, buf, offset, count, datatype, dest, tag));
  }

  public Prequest Ssend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        () ->
            senderTo(dest).startInBackground(SYNCHRONOUS, buf, offset, count, datatype, dest, tag));
  }

  /** Never waits for the receive. */
  public void Bsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    senderTo(dest).send(BUFFERED, buf, offset, count, datatype, dest, tag);
  }

  public Request Ibsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        senderTo(dest).startInBackground(BUFFERED, buf, offset, count, datatype, dest, tag));
  }

  public Prequest Bsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        () -> senderTo(dest).startInBackground(BUFFERED, buf, offset, count, datatype, dest, tag));
  }

  /** The same as {@link #Send}, as MPI allows. */
  public void Rsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Send(buf, offset, count, datatype, dest, tag);
  }

  public Request Irsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Isend(buf, offset, count, datatype, dest, tag);
  }

  public Prequest Rsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Send_init(buf, offset, count, datatype, dest, tag);
  }

  public Status Recv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return receiverFrom(source)
        .start(new ReceiveBuffer(buf, offset, count, datatype), source, tag)
        .await();
  }

  public Request Irecv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return new Request(
        receiverFrom(source)
            .startInBackground(new ReceiveBuffer(buf, offset, count, datatype), source, tag));
  }

  public Prequest Recv_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    ReceiveBuffer buffer = new ReceiveBuffer(buf, offset, count, datatype);
    return new Prequest(() -> receiverFrom(source).startInBackground(buffer, source, tag));
  }

  public Status Sendrecv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    Request sending = Isend(sendbuf, sendoffset, sendcount, sendtype, dest, sendtag);
    Status status = Recv(recvbuf, recvoffset, recvcount, recvtype, source, recvtag);
    sending.Wait();
    return status;
  }

  public Status Sendrecv_replace(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return Sendrecv(
        buf, offset, count, datatype, dest, sendtag, buf, offset, count, datatype, source, recvtag);
  }

  /** The status of a matching message, or null if none has come. */
  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    return receiverFrom(source).probe(source, tag);
  }

  public Status Probe(int source, int tag) throws MPIException {
    return Polling.until(() -> Iprobe(source, tag));
  }

  public int Pack_size(int incount, Datatype datatype) throws MPIException {
    return Packing.size(incount, datatype);
  }

  /** Returns the position after the items, which is where the buffer now ends. */
  public int Pack(
      Object inbuf, int offset, int incount, Datatype datatype, mpjbuf.Buffer outbuf, int position)
      throws MPIException {
    return Packing.pack(ArraySlice.of(inbuf, offset, incount, datatype), outbuf, position);
  }

  /** Returns the position after the items. */
  public int Unpack(
      mpjbuf.Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype)
      throws MPIException {
    return Packing.unpack(inbuf, position, ArraySlice.of(outbuf, offset, outcount, datatype));
  }

  Session session() {
    return live().session;
  }

  mpi.Comm engine() {
    return live().engine;
  }

  /** The library's own negative ranks have other meanings, so none may reach it. */
  void requireRank(String role, int peer) {
    if (peer < 0 || peer >= peers.members.length) {
      throw new MPIException(
          "the "
              + role
              + " is rank "
              + peer
              + ", but the ranks are 0 to "
              + (peers.members.length - 1));
    }
  }

  private Sender senderTo(int dest) {
    Sender sender = live().sender;
    if (dest != MPI.PROC_NULL) {
      requireRank("destination", dest);
    }
    return sender;
  }

  private Receiver receiverFrom(int source) {
    Receiver receiver = live().receiver;
    if (source != MPI.PROC_NULL && source != MPI.ANY_SOURCE) {
      requireRank("source", source);
    }
    return receiver;
  }

  private Live live() {
    Live found = live;
    if (found == null) {
      throw new MPIException("the communicator is null: it was freed, or never made");
    }
    return found;
  }
}
