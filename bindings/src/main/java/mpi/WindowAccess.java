package mpi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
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

  /**
   * Each rank's size and unit in bytes, in turn; null in a dynamic window. The unit is negative
   * where the memory is not in native byte order.
   */
  private final long @Nullable [] shapes;

  private final Map<Integer, List<Retained>> underWay = new HashMap<>();
  private long handle;

  record Target(int rank, long displacement, int count, Datatype type) {
    long bytes() {
      return count * type.layout().size();
    }
  }

  private WindowAccess(long handle, int ranks, long @Nullable [] shapes) throws MPIException {
    this.handle = handle;
    this.ranks = ranks;
    this.shapes = shapes;
    MPI.ERRORS_ARE_FATAL.setOn(Routine.Win_set_errhandler, handle);
  }

  static WindowAccess bounded(long handle, WindowMemory memory, int unit, Comm comm)
      throws MPIException {
    long[] shapes = new long[2 * comm.getSize()];
    long[] own = {memory.size(), memory.hasForeignOrder() ? -unit : unit};
    comm.allGather(own, 2, MPI.LONG, shapes, 2, MPI.LONG);
    return new WindowAccess(handle, comm.getSize(), shapes);
  }

  static WindowAccess dynamic(long handle, Comm comm) throws MPIException {
    return new WindowAccess(handle, comm.getSize(), null);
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
    try (Call call = Call.nonBlocking()) {
      addTarget(call.data(origin, Access.READ, count, type), target);
      requireFit(count * type.layout().size(), target.bytes());
      return issue(call, routine, target);
    }
  }

  Request get(Routine routine, Object origin, int count, Datatype type, Target target)
      throws MPIException {
    try (Call call = Call.nonBlocking()) {
      addTarget(call.data(origin, Access.WRITE, count, type), target);
      requireFit(target.bytes(), count * type.layout().size());
      return issue(call, routine, target);
    }
  }

  Request accumulate(Routine routine, Object origin, int count, Datatype type, Target target, Op op)
      throws MPIException {
    try (Call call = Call.nonBlocking()) {
      addTarget(call.data(origin, Access.READ, count, type), target);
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
    try (Call call = Call.nonBlocking()) {
      call.data(origin, originAccess(op), count, type)
          .data(result, Access.WRITE, resultCount, resultType);
      addTarget(call, target);
      requireFit(
          originAccess(op) == Access.NONE ? 0 : count * type.layout().size(), target.bytes());
      requireFit(target.bytes(), resultCount * resultType.layout().size());
      return issue(addOperation(call, target, op), routine, target);
    }
  }

  void fetchAndOp(@Nullable Object origin, Object result, Target target, Op op)
      throws MPIException {
    try (Call call = Call.nonBlocking()) {
      call.buffer(origin, originAccess(op), 1, target.type)
          .buffer(result, Access.WRITE, 1, target.type);
      addPlace(call.value(target.type.committed()), target);
      issue(addOperation(call, target, op), Routine.Fetch_and_op, target);
    }
  }

  void compareAndSwap(Object origin, Object compare, Object result, Target target)
      throws MPIException {
    try (Call call = Call.nonBlocking()) {
      call.buffer(origin, Access.READ, 1, target.type)
          .buffer(compare, Access.READ, 1, target.type)
          .buffer(result, Access.WRITE, 1, target.type);
      addPlace(call.value(target.type.committed()), target);
      issue(call, Routine.Compare_and_swap, target);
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
    if (shapes != null && shapes[2 * target.rank + 1] < 0 && target.type.hasWideElements()) {
      throw UserBuffer.foreignOrder("the ByteBuffer of rank " + target.rank + "'s window");
    }
    if (UnsignedExtreme.isNeeded(target.type, op)) {
      throw Workarounds.refusal(LibraryFault.UNSIGNED_AS_SIGNED, "use INT in one-sided calls");
    }
    return call.requireNumbersOf(target.type);
  }

  private void addTarget(Call call, Target target) throws MPIException {
    addPlace(call, target);
    call.value(Errors.requireCount(target.count)).value(target.type.committed());
  }

  private void addPlace(Call call, Target target) throws MPIException {
    call.value(target.rank).value(target.displacement);
    if (target.rank == MPI.PROC_NULL) {
      return;
    }
    int rank = requireRank(target.rank);
    if (shapes == null || target.bytes() <= 0) {
      return;
    }
    long size = shapes[2 * rank];
    long offset = Math.multiplyExact(target.displacement, Math.abs(shapes[2 * rank + 1]));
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
