package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.List;
import mpi.ffi.Constant;
import org.jmpirun.faults.LibraryFault;
import org.jspecify.annotations.Nullable;

/** A communicator within one group. The calls that make a new communicator are collective. */
public class Intracomm extends Comm {
  /** A null communicator. */
  protected Intracomm() {}

  /** Wraps a handle. */
  protected Intracomm(long handle) {
    super(handle);
  }

  /** Wraps the handle and the request of a duplication under way. */
  protected Intracomm(long[] commRequest) {
    super(commRequest);
  }

  @Override
  public Intracomm clone() {
    return (Intracomm) super.clone();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return withAttributes(new Intracomm(dup(live())));
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return withAttributes(new Intracomm(iDup(live())));
  }

  @Override
  public Intracomm dupWithInfo(@Nullable Info info) throws MPIException {
    return withAttributes(new Intracomm(dupWithInfo(live(), Info.optional(info))));
  }

  @Override
  public Intracomm shrink() throws MPIException {
    return new Intracomm(Routine.Comm_shrink.result(live()));
  }

  static Intracomm predefined(int type) {
    Intracomm comm = new Intracomm();
    comm.setType(type);
    return comm;
  }

  /**
   * A communicator of the ranks that pass the same colour, ordered by key; a null handle for {@link
   * MPI#UNDEFINED}.
   */
  public final Intracomm split(int colour, int key) throws MPIException {
    return new Intracomm(Routine.Comm_split.result(live(), colour, key));
  }

  /** As {@link #split}, by what the ranks have in common: {@link #TYPE_SHARED} for memory. */
  public final Intracomm splitType(int splitType, int key, @Nullable Info info)
      throws MPIException {
    int type = splitType == TYPE_SHARED ? Constant.COMM_TYPE_SHARED.value() : splitType;
    return new Intracomm(Routine.Comm_split_type.result(live(), type, key, Info.optional(info)));
  }

  /** A communicator of a subgroup; a null handle on the ranks outside it. */
  public final Intracomm create(Group group) throws MPIException {
    return new Intracomm(Routine.Comm_create.result(live(), group.live()));
  }

  /** As {@link #create}, but only the group's members call it. */
  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return new Intracomm(Routine.Comm_create_group.result(live(), group.live(), tag));
  }

  /** A grid with these sides; a null handle on the ranks left over. */
  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    try (Call call = Call.blocking()) {
      return new CartComm(
          Topologies.grid(call.value(live()), dims, periods)
              .flag(reorder)
              .result(Routine.Cart_create));
    }
  }

  /** A graph in which node i's neighbours end in {@code edges} before {@code index[i]}. */
  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    try (Call call = Call.blocking()) {
      return new GraphComm(
          Topologies.graph(call.value(live()), index, edges)
              .flag(reorder)
              .result(Routine.Graph_create));
    }
  }

  /**
   * A graph to which each rank adds weighted edges: {@code degrees[i]} of them from {@code
   * sources[i]}.
   */
  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    long edges = Blocks.total(degrees, sources.length);
    Errors.requireLength("destinations", destinations.length, Math.toIntExact(edges));
    try (Call call = Call.blocking()) {
      if (Workarounds.has(LibraryFault.DIST_GRAPH_RACE)) {
        return new EdgeDelivery(this, sources, degrees, destinations, weights).graph(info, reorder);
      }
      call.values(live(), sources.length).ints(sources).ints(degrees).ints(destinations);
      Topologies.weights(call, weights, (int) edges);
      return new GraphComm(
          call.value(Info.optional(info)).flag(reorder).result(Routine.Dist_graph_create));
    }
  }

  /** A graph to which each rank adds edges without weights. */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  /** A graph of which each rank gives its own weighted edges, in and out. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destWeights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    try (Call call = Call.blocking()) {
      Topologies.weights(
          call.values(live(), sources.length).ints(sources), sourceWeights, sources.length);
      Topologies.weights(
          call.value(destinations.length).ints(destinations), destWeights, destinations.length);
      return new GraphComm(
          call.value(Info.optional(info)).flag(reorder).result(Routine.Dist_graph_create_adjacent));
    }
  }

  /** A graph of which each rank gives its own edges, without weights. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, @Nullable Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }

  /** Gives each rank the reduction over the ranks up to and including it. */
  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.scan(Call.blocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** A scan in place. */
  public final void scan(@Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    scan(null, recvbuf, count, type, op);
  }

  /** Starts a scan. */
  public final Request iScan(
      @Nullable Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.scan(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** As {@link #iScan(Buffer, Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iScan(
      @Nullable MemorySegment sendbuf, MemorySegment recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.scan(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** As {@link #iScan(Buffer, Buffer, int, Datatype, Op)}, on arrays, and unchecked. */
  public final Request iScan(
      @Nullable Object sendbuf, Object recvbuf, int count, Datatype type, Op op) {
    return Unchecked.get(
        () -> Reductions.scan(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op));
  }

  /** Starts a scan in place. */
  public final Request iScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
    return iScan(null, buf, count, type, op);
  }

  /** As {@link #iScan(Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iScan(MemorySegment buf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan(null, buf, count, type, op);
  }

  /** As {@link #iScan(Buffer, int, Datatype, Op)}, on an array, and unchecked. */
  public final Request iScan(Object buf, int count, Datatype type, Op op) {
    return iScan(null, buf, count, type, op);
  }

  /** Gives each rank the reduction over the ranks before it. Rank 0 gets no result. */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.exScan(Call.blocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** An exclusive scan in place. */
  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    exScan(null, buf, count, type, op);
  }

  /** Starts an exclusive scan. */
  public final Request iExScan(
      @Nullable Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.exScan(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** As {@link #iExScan(Buffer, Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iExScan(
      @Nullable MemorySegment sendbuf, MemorySegment recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.exScan(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op);
  }

  /** As {@link #iExScan(Buffer, Buffer, int, Datatype, Op)}, on arrays, and unchecked. */
  public final Request iExScan(
      @Nullable Object sendbuf, Object recvbuf, int count, Datatype type, Op op) {
    return Unchecked.get(
        () -> Reductions.exScan(Call.nonBlocking(), this, sendbuf, recvbuf, count, type, op));
  }

  /** Starts an exclusive scan in place. */
  public final Request iExScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
    return iExScan(null, buf, count, type, op);
  }

  /** As {@link #iExScan(Buffer, int, Datatype, Op)}, on native segments. */
  public final Request iExScan(MemorySegment buf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan(null, buf, count, type, op);
  }

  /** As {@link #iExScan(Buffer, int, Datatype, Op)}, on an array, and unchecked. */
  public final Request iExScan(Object buf, int count, Datatype type, Op op) {
    return iExScan(null, buf, count, type, op);
  }

  /** Opens a port that other jobs can connect to, and returns its name. */
  public static String openPort() throws MPIException {
    return openPort(null);
  }

  /** Opens a port, with hints. */
  public static String openPort(@Nullable Info info) throws MPIException {
    return DynamicProcesses.openPort(info);
  }

  /** Closes a port. */
  public static void closePort(String name) throws MPIException {
    DynamicProcesses.closePort(name);
  }

  /** Waits for another group to connect to the port, whose name matters only at the root. */
  public final Intercomm accept(@Nullable String port, int root) throws MPIException {
    return accept(port, null, root);
  }

  /** Waits for a connection, with hints. */
  public final Intercomm accept(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return DynamicProcesses.meet(Routine.Comm_accept, this, port, info, root);
  }

  /** Connects to the group that accepts on the port, whose name matters only at the root. */
  public final Intercomm connect(@Nullable String port, int root) throws MPIException {
    return connect(port, null, root);
  }

  /** Connects, with hints. */
  public final Intercomm connect(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return DynamicProcesses.meet(Routine.Comm_connect, this, port, info, root);
  }

  /** Lets others find a port under a service's name. */
  public static void publishName(String service, String port) throws MPIException {
    publishName(service, null, port);
  }

  /** Publishes a port, with hints. */
  public static void publishName(String service, @Nullable Info info, String port)
      throws MPIException {
    DynamicProcesses.changeName(Routine.Publish_name, service, info, port);
  }

  /** Withdraws a published name. */
  public static void unpublishName(String service, String port) throws MPIException {
    unpublishName(service, null, port);
  }

  /** Withdraws a published name, with hints. */
  public static void unpublishName(String service, @Nullable Info info, String port)
      throws MPIException {
    DynamicProcesses.changeName(Routine.Unpublish_name, service, info, port);
  }

  /** The port published under a service's name. */
  public static String lookupName(String service) throws MPIException {
    return lookupName(service, null);
  }

  /** Looks up a port, with hints. */
  public static String lookupName(String service, @Nullable Info info) throws MPIException {
    return DynamicProcesses.lookUp(service, info);
  }

  /**
   * Starts processes as a new world, and returns the link to it. Only the root's description
   * counts. If {@code errcodes} is given, it gets a code for each process.
   */
  public final Intercomm spawn(
      @Nullable String command,
      String @Nullable [] argv,
      int maxprocs,
      @Nullable Info info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return spawnMultiple(
        new String[] {command},
        new String[][] {argv},
        new int[] {maxprocs},
        new Info[] {info},
        root,
        errcodes);
  }

  /** As {@link #spawn}, with several programs in the new world. */
  public final Intercomm spawnMultiple(
      String @Nullable [] commands,
      String @Nullable [][] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    List<DynamicProcesses.Program> programs =
        getRank() == root ? DynamicProcesses.programs(commands, argv, maxprocs, info) : List.of();
    return DynamicProcesses.spawn(this, programs, root, errcodes);
  }
}
