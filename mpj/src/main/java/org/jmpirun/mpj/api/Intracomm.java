package org.jmpirun.mpj.api;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group, and its collectives. Those that make a communicator return null
 * on the ranks that are left out.
 */
public class Intracomm extends Comm {
  Intracomm(Session session, mpi.Intracomm engine) {
    super(session, engine);
  }

  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    return Comm.Compare(comm1, comm2);
  }

  @Override
  public Object clone() throws MPIException {
    return new Intracomm(session(), Engine.get(intra()::dup));
  }

  public @Nullable Intracomm Split(int color, int key) throws MPIException {
    if (color < 0 && color != MPI.UNDEFINED) {
      throw new MPIException(
          "the color " + color + " is negative: use 0 or more, or MPI.UNDEFINED");
    }
    mpi.Intracomm part =
        Engine.get(() -> intra().split(color == MPI.UNDEFINED ? mpi.MPI.UNDEFINED : color, key));
    return part.isNull() ? null : new Intracomm(session(), part);
  }

  /** Ranks may name different groups, if those have no member in common. */
  public @Nullable Intracomm Create(Group members) throws MPIException {
    int place = members.Rank();
    return Split(place == MPI.UNDEFINED ? MPI.UNDEFINED : members.members[0], place);
  }

  /** Ranks keep their numbers, as in MPJ Express. */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    mpi.CartComm grid = Engine.get(() -> intra().createCart(dims, periods, false));
    return grid.isNull() ? null : new Cartcomm(session(), grid);
  }

  /** Ranks keep their numbers, as in MPJ Express. */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    mpi.GraphComm graph = Engine.get(() -> intra().createGraph(index, edges, false));
    return graph.isNull() ? null : new Graphcomm(session(), graph);
  }

  public void Barrier() throws MPIException {
    Engine.run(intra()::barrier);
  }

  public void Bcast(@Nullable Object buf, int offset, int count, Datatype datatype, int root)
      throws MPIException {
    requireRank("root", root);
    Engine.run(() -> moving().broadcast(buf, offset, count, datatype, root));
  }

  public void Gather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArraySlice own = ArraySlice.of(sendbuf, sendoffset, sendcount, sendtype);
    if (own.base() == BaseType.OBJECT) {
      RankBlocks all = isRoot(root) ? blocks(recvbuf, recvoffset, recvcount, recvtype) : null;
      Engine.run(() -> moving().gatherBlocks(own, all, root));
    } else {
      ArraySlice all = isRoot(root) ? ofAll(recvbuf, recvoffset, recvcount, recvtype) : null;
      Engine.run(() -> moving().gather(own, all, root));
    }
  }

  public void Gatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArraySlice own = ArraySlice.of(sendbuf, sendoffset, sendcount, sendtype);
    RankBlocks all =
        isRoot(root)
            ? new RankBlocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size())
            : null;
    Engine.run(() -> moving().gatherBlocks(own, all, root));
  }

  public void Scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArraySlice own = ArraySlice.of(recvbuf, recvoffset, recvcount, recvtype);
    if (own.base() == BaseType.OBJECT) {
      RankBlocks all = isRoot(root) ? blocks(sendbuf, sendoffset, sendcount, sendtype) : null;
      Engine.run(() -> moving().scatterBlocks(all, own, root));
    } else {
      ArraySlice all = isRoot(root) ? ofAll(sendbuf, sendoffset, sendcount, sendtype) : null;
      Engine.run(() -> moving().scatter(all, own, root));
    }
  }

  public void Scatterv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArraySlice own = ArraySlice.of(recvbuf, recvoffset, recvcount, recvtype);
    RankBlocks all =
        isRoot(root)
            ? new RankBlocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype, Size())
            : null;
    Engine.run(() -> moving().scatterBlocks(all, own, root));
  }

  public void Allgather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    ArraySlice own = ArraySlice.of(sendbuf, sendoffset, sendcount, sendtype);
    if (own.base() == BaseType.OBJECT) {
      Engine.run(
          () -> moving().allGatherBlocks(own, blocks(recvbuf, recvoffset, recvcount, recvtype)));
    } else {
      Engine.run(() -> moving().allGather(own, ofAll(recvbuf, recvoffset, recvcount, recvtype)));
    }
  }

  public void Allgatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    ArraySlice own = ArraySlice.of(sendbuf, sendoffset, sendcount, sendtype);
    RankBlocks all = new RankBlocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size());
    Engine.run(() -> moving().allGatherBlocks(own, all));
  }

  public void Alltoall(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    if (sendtype.map.base == BaseType.OBJECT) {
      RankBlocks sent = blocks(sendbuf, sendoffset, sendcount, sendtype);
      Engine.run(
          () -> moving().allToAllBlocks(sent, blocks(recvbuf, recvoffset, recvcount, recvtype)));
    } else {
      ArraySlice sent = ofAll(sendbuf, sendoffset, sendcount, sendtype);
      Engine.run(() -> moving().allToAll(sent, ofAll(recvbuf, recvoffset, recvcount, recvtype)));
    }
  }

  public void Alltoallv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    RankBlocks sent = new RankBlocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype, Size());
    RankBlocks received =
        new RankBlocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size());
    Engine.run(() -> moving().allToAllBlocks(sent, received));
  }

  public void Reduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root)
      throws MPIException {
    Reduction reduction = reducing(sendbuf, sendoffset, count, datatype, op);
    ArraySlice result = isRoot(root) ? ArraySlice.of(recvbuf, recvoffset, count, datatype) : null;
    Engine.run(() -> reduction.toRoot(result, root));
  }

  public void Allreduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    Reduction reduction = reducing(sendbuf, sendoffset, count, datatype, op);
    Engine.run(() -> reduction.toAll(ArraySlice.of(recvbuf, recvoffset, count, datatype)));
  }

  public void Reduce_scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype datatype,
      Op op)
      throws MPIException {
    Datatype.requireEntries("counts", recvcounts.length, Size());
    int[] counts = Arrays.copyOf(recvcounts, Size());
    Reduction reduction = reducing(sendbuf, sendoffset, IntStream.of(counts).sum(), datatype, op);
    Engine.run(
        () ->
            reduction.scatter(
                ArraySlice.of(recvbuf, recvoffset, counts[Rank()], datatype), counts));
  }

  public void Scan(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    Reduction reduction = reducing(sendbuf, sendoffset, count, datatype, op);
    Engine.run(() -> reduction.scan(ArraySlice.of(recvbuf, recvoffset, count, datatype)));
  }

  private mpi.Intracomm intra() {
    return (mpi.Intracomm) engine();
  }

  private DataMovement moving() {
    return new DataMovement(intra());
  }

  private Reduction reducing(@Nullable Object buffer, int offset, int count, Datatype type, Op op) {
    return new Reduction(intra(), ArraySlice.of(buffer, offset, count, type), op);
  }

  private boolean isRoot(int root) {
    requireRank("root", root);
    return root == Rank();
  }

  /** So many items for each rank, as one slice. */
  private ArraySlice ofAll(@Nullable Object buffer, int offset, int count, Datatype type) {
    return ArraySlice.of(buffer, offset, Math.multiplyExact(count, Size()), type);
  }

  private RankBlocks blocks(@Nullable Object buffer, int offset, int count, Datatype type) {
    return RankBlocks.equal(buffer, offset, count, type, Size());
  }
}
