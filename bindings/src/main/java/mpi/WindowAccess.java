package mpi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jmpirun.faults.LibraryFault;
import org.jspecify.annotations.Nullable;

/**
 * Transfers to and from a window. Most libraries let one run past the target's memory, so each is
 * checked against that rank's size here. Its buffers are kept until a synchronization completes it.
 */
final class WindowAccess {
  private static final long NULL = Handle.WIN_NULL.value();
  private static final Set<Routine> WITH_REQUEST =
      Set.of(Routine.Rput, Routine.Rget, Routine.Raccumulate, Routine.Rget_accumulate);

  private final int ranks;
  private final int ownRank;

  /**
   * Each rank's size and unit in bytes, in turn; null in a dynamic window. The unit is negative
   * where the memory is not in native byte order.
   */
  private final long @Nullable [] shapes;

  private final Map<Integer, List<Retained>> underWay = new HashMap<>();
  private final WindowFaults faults;
  private long handle;

  /** Whether the library was told a unit of 1 on all ranks, and so takes displacements in bytes. */
  private boolean inBytes;

  /** Makes the library's window with a displacement unit, and returns its handle. */
  interface Maker {
    long make(int unit) throws MPIException;
  }

  record Target(int rank, long displacement, int count, Datatype type) {
    long bytes() {
      return count * type.layout().size();
    }
  }

  private WindowAccess(long handle, Comm comm, long @Nullable [] shapes) throws MPIException {
    this.handle = handle;
    ranks = comm.getSize();
    ownRank = comm.getRank();
    this.shapes = shapes;
    faults = new WindowFaults(handle);
    MPI.ERRORS_ARE_FATAL.setOn(Routine.Win_set_errhandler, handle);
  }

  /** Makes a window, and tells every rank its shape. */
  static WindowAccess bounded(Maker maker, WindowMemory memory, int unit, Comm comm)
      throws MPIException {
    long handle = maker.make(unit);
    long[] shapes = new long[2 * comm.getSize()];
    long[] own = {memory.size(), memory.hasForeignOrder() ? -unit : unit};
    comm.allGather(own, 2, MPI.LONG, shapes, 2, MPI.LONG);
    boolean inBytes = Workarounds.has(LibraryFault.WINDOW_UNITS_MIXED_UP) && unitsDiffer(shapes);
    if (inBytes) {
      Routine.Win_free.update(handle);
      memory.release();
      handle = maker.make(1);
    }
    WindowAccess access = new WindowAccess(handle, comm, shapes);
    access.inBytes = inBytes;
    return access;
  }

  static WindowAccess dynamic(long handle, Comm comm) throws MPIException {
    return new WindowAccess(handle, comm, null);
  }

  int unit() {
    return (int) unitOf(ownRank);
  }

  boolean isFreed() {
    return handle == NULL;
  }

  long live() throws MPIException {
    if (isFreed()) {
      throw Errors.nullHandle(Constant.ERR_WIN, "window");
    }
    return handle;
  }

  int requireRank(int rank) throws MPIException {
    if (rank < 0 || rank >= ranks) {
      throw Errors.of(
          Constant.ERR_RANK, "there is no rank " + rank + " among the window's " + ranks);
    }
    return rank;
  }

  Request put(Routine routine, Object origin, int count, Datatype type, Target target)
      throws MPIException {
    try (Call call = Call.oneSided()) {
      addTarget(call.data(origin, Access.READ, count, type), target, Access.WRITE);
      requireFit(count * type.layout().size(), target.bytes());
      return flushedIfUntracked(issue(call, routine, target), type, target);
    }
  }

  Request get(Routine routine, Object origin, int count, Datatype type, Target target)
      throws MPIException {
    try (Call call = Call.oneSided()) {
      addTarget(call.data(origin, Access.WRITE, count, type), target, Access.READ);
      requireFit(target.bytes(), count * type.layout().size());
      return flushedIfUntracked(issue(call, routine, target), type, target);
    }
  }

  Request accumulate(Routine routine, Object origin, int count, Datatype type, Target target, Op op)
      throws MPIException {
    try (Call call = Call.oneSided()) {
      faults.requirePairsWork(type, type, target.type, 0);
      addAccumulateTarget(call.data(origin, Access.READ, count, type).asNumbersOf(type), target);
      requireFit(count * type.layout().size(), target.bytes());
      return issue(addOperation(call, target, op), routine, target);
    }
  }

  Request getAccumulate(
      Routine routine,
      @Nullable Object origin,
      int count,
      Datatype type,
      Object result,
      int resultCount,
      Datatype resultType,
      Target target,
      Op op)
      throws MPIException {
    try (Call call = Call.oneSided()) {
      long bytes =
          originAccess(op) == Access.NONE ? 0 : Errors.requireCount(count) * type.layout().size();
      requireFit(bytes, target.bytes());
      requireFit(target.bytes(), Errors.requireCount(resultCount) * resultType.layout().size());
      faults.requirePairsWork(
          bytes == 0 ? target.type : type, resultType, target.type, target.count);
      if (target.rank == MPI.PROC_NULL || !faults.needsPieces(target.type)) {
        call.data(origin, originAccess(op), count, type)
            .asNumbersOf(op.equals(MPI.NO_OP) ? MPI.BYTE : type);
        call.data(result, Access.WRITE, resultCount, resultType);
        addAccumulateTarget(call, target);
        return issue(addOperation(call, target, op), routine, target);
      }
      // The call itself moves nothing. It holds the buffers, and yields the request.
      long element = target.type.packedElement().handle;
      long from = call.packing(true).buffer(origin, originAccess(op), count, type).lastArgument();
      call.values(0, element).buffer(result, Access.WRITE, resultCount, resultType);
      long to = call.lastArgument();
      addPlace(call.values(0, element), target);
      addOperation(call.values(0, element), target, op);
      long moved = op.equals(MPI.NO_OP) ? target.bytes() : bytes;
      new AccumulatePieces(live(), target, op, from, to, moved).issueAll();
      if (WITH_REQUEST.contains(routine)) {
        Routine.Win_flush_local.call(target.rank, live());
      }
      return issue(call, routine, target);
    }
  }

  void fetchAndOp(@Nullable Object origin, Object result, Target target, Op op)
      throws MPIException {
    if (target.type.isPaddedPair()) {
      Datatype pair = target.type;
      getAccumulate(Routine.Get_accumulate, origin, 1, pair, result, 1, pair, target, op);
      return;
    }
    try (Call call = Call.oneSided()) {
      call.buffer(origin, originAccess(op), 1, target.type)
          .buffer(result, Access.WRITE, 1, target.type);
      addPlace(call.value(target.type.committed()), target);
      issue(addOperation(call, target, op), Routine.Fetch_and_op, target);
    }
  }

  void compareAndSwap(Object origin, Object compare, Object result, Target target)
      throws MPIException {
    try (Call call = Call.oneSided()) {
      long from = call.buffer(origin, Access.READ, 1, target.type).lastArgument();
      long guess = call.buffer(compare, Access.READ, 1, target.type).lastArgument();
      long to = call.buffer(result, Access.WRITE, 1, target.type).lastArgument();
      addPlace(call.value(target.type.committed()), target);
      if (target.rank == ownRank && faults.crashesOnOwnSwap(target.type)) {
        swapOwn(from, guess, to, target);
        call.keep().release();
      } else {
        issue(call, Routine.Compare_and_swap, target);
      }
    }
  }

  /** Calls a routine that completes the transfers to one rank. */
  void completeAt(int rank, Routine routine) throws MPIException {
    List<Retained> earlier = takeAt(rank);
    routine.call(rank, live());
    release(earlier);
  }

  /** Calls a routine that completes every transfer. */
  void completeAll(Routine routine, long... arguments) throws MPIException {
    List<Retained> earlier = takeAll();
    routine.call(arguments);
    release(earlier);
  }

  void free() throws MPIException {
    handle = Routine.Win_free.update(live());
    release(takeAll());
  }

  /** Completes a put or a get whose request would end before the transfer does. */
  private Request flushedIfUntracked(Request request, Datatype type, Target target)
      throws MPIException {
    if (Workarounds.RMA_REQUEST_ENDS_EARLY
        && !request.isNull()
        && target.rank != MPI.PROC_NULL
        && !(type.layout().isDense() && target.type.layout().isDense())) {
      Routine.Win_flush.call(target.rank, live());
    }
    return request;
  }

  private long unitOf(int rank) {
    return shapes == null ? 1 : Math.abs(shapes[2 * rank + 1]);
  }

  /**
   * Does in this rank's own memory what Open MPI's shared-memory transport does for other ranks.
   */
  private void swapOwn(long origin, long compare, long result, Target target) throws MPIException {
    Long base =
        shapes == null ? null : Attributes.predefined(Routine.Win_get_attr, live(), MPI.WIN_BASE);
    long address = Objects.requireNonNullElse(base, 0L) + target.displacement * unitOf(ownRank);
    Memory.putLong(
        result,
        Memory.compareAndExchange(address, Memory.getLong(compare), Memory.getLong(origin)));
  }

  private static boolean unitsDiffer(long[] shapes) {
    for (int i = 1; i < shapes.length; i += 2) {
      if (Math.abs(shapes[i]) != Math.abs(shapes[1])) {
        return true;
      }
    }
    return false;
  }

  private static Access originAccess(Op op) {
    return Access.READ.onlyIf(!op.equals(MPI.NO_OP));
  }

  private static void requireFit(long bytes, long room) throws MPIException {
    if (bytes > room) {
      throw Errors.of(
          Constant.ERR_TRUNCATE,
          "the transfer has " + bytes + " bytes at one end and room for " + room + " at the other");
    }
  }

  private Call addOperation(Call call, Target target, Op op) throws MPIException {
    call.value(op.live());
    if (op.equals(MPI.REPLACE) || op.equals(MPI.NO_OP) || target.rank == MPI.PROC_NULL) {
      return call;
    }
    return call.requireNumbersOf(target.type);
  }

  private void addTarget(Call call, Target target, Access access) throws MPIException {
    addPlace(call, target);
    call.value(Errors.requireCount(target.count)).value(target.type.committed(access));
  }

  private void addAccumulateTarget(Call call, Target target) throws MPIException {
    Datatype type = Workarounds.ACCUMULATE_AT_LOWER_BOUND ? target.type.atTrueLb() : target.type;
    addTarget(call, new Target(target.rank, target.displacement, target.count, type), Access.READ);
    call.asNumbersOf(type);
  }

  private void addPlace(Call call, Target target) throws MPIException {
    call.value(target.rank);
    if (target.rank == MPI.PROC_NULL) {
      call.value(target.displacement);
      return;
    }
    int rank = requireRank(target.rank);
    if (shapes == null || target.bytes() <= 0) {
      call.value(target.displacement);
      return;
    }
    if (shapes[2 * rank + 1] < 0 && target.type.hasWideElements()) {
      throw UserBuffer.foreignOrder("the ByteBuffer of rank " + rank + "'s window");
    }
    long size = shapes[2 * rank];
    long offset = Math.multiplyExact(target.displacement, unitOf(rank));
    call.value(inBytes ? offset : target.displacement);
    long start = offset + target.type.layout().start(target.count);
    long end = Math.addExact(offset, target.type.layout().end(target.count));
    if (start < 0 || end > size) {
      throw Errors.of(
          Constant.ERR_DISP,
          "the transfer covers bytes "
              + start
              + " to "
              + end
              + ", but rank "
              + rank
              + "'s window has "
              + size
              + " bytes");
    }
  }

  private Request issue(Call call, Routine routine, Target target) throws MPIException {
    call.value(live());
    if (WITH_REQUEST.contains(routine)) {
      return call.start(routine);
    }
    call.run(routine);
    synchronized (this) {
      underWay.computeIfAbsent(target.rank, _ -> new ArrayList<>()).add(call.keep());
    }
    return MPI.REQUEST_NULL;
  }

  private synchronized List<Retained> takeAt(int rank) {
    return Objects.requireNonNullElse(underWay.remove(rank), List.of());
  }

  private synchronized List<Retained> takeAll() {
    List<Retained> all = new ArrayList<>();
    underWay.values().forEach(all::addAll);
    underWay.clear();
    return all;
  }

  private static void release(List<Retained> transfers) throws MPIException {
    for (Retained transfer : transfers) {
      transfer.release();
    }
  }
}
