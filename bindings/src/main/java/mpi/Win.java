package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Objects;
import mpi.ffi.DirectBuffers;
import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * Memory that other ranks read and write without its owner's help. A transfer's buffers are direct,
 * and belong to MPI until the next synchronization. Displacements count the target's unit. Making
 * and freeing a window are collective.
 */
public final class Win implements Freeable, AutoCloseable {
  /** Not a handle of any window. */
  public static final int WIN_NULL = 0;

  /** Allocates memory that only its owner addresses directly. */
  public static final int FLAVOR_PRIVATE = 0;

  /** Allocates memory that all ranks of one host address directly. */
  public static final int FLAVOR_SHARED = 1;

  private final Attributes attributes = new Attributes(Attributes.Owner.WINDOW);
  private final WindowMemory memory = new WindowMemory();
  private final WindowAccess access;

  /**
   * A window on the start of a direct buffer. The size and the unit count the buffer's elements.
   */
  public Win(Buffer base, int size, int dispUnit, @Nullable Info info, Comm comm)
      throws MPIException {
    long bytes = (long) size * elementBytes(base);
    int unit = Math.multiplyExact(dispUnit, elementBytes(base));
    access =
        WindowAccess.bounded(
            told -> memory.expose(base, bytes, told, info, comm), memory, unit, comm);
  }

  /** A window on the start of a native segment. The size and the unit count bytes. */
  public Win(MemorySegment base, long size, int dispUnit, @Nullable Info info, Comm comm)
      throws MPIException {
    access =
        WindowAccess.bounded(
            told -> memory.expose(base, size, told, info, comm), memory, dispUnit, comm);
  }

  /**
   * A window on memory that MPI allocates, found with {@link #getMemory()}. The buffer only tells
   * what the size and the unit count: its elements, or bytes if it is null.
   */
  public Win(
      int size, int dispUnit, @Nullable Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    this(
        (long) size * elementBytes(base),
        Math.multiplyExact(dispUnit, elementBytes(base)),
        info,
        comm,
        flavor);
  }

  /** A window on so many bytes that MPI allocates, found with {@link #getMemory()}. */
  public Win(long size, int dispUnit, @Nullable Info info, Comm comm, int flavor)
      throws MPIException {
    access =
        WindowAccess.bounded(
            told -> memory.allocate(size, told, info, comm, flavor), memory, dispUnit, comm);
  }

  /**
   * A window without memory, for {@code attach}. Its displacements are the target's addresses, and
   * are not checked.
   */
  public Win(@Nullable Info info, Comm comm) throws MPIException {
    access =
        WindowAccess.dynamic(
            Routine.Win_create_dynamic.result(Info.optional(info), comm.live()), comm);
  }

  /** This rank's part of the window, usable until the window is freed; empty if it is dynamic. */
  public MemorySegment getMemory() throws MPIException {
    return memory.view(predefined(MPI.WIN_BASE), memory.size());
  }

  /** A rank's part of a window of {@link #FLAVOR_SHARED}, usable until the window is freed. */
  public MemorySegment getMemory(int rank) throws MPIException {
    return memory.sharedPart(live(), access.requireRank(rank));
  }

  /** Adds so many bytes of a direct buffer to a dynamic window. */
  public void attach(Buffer base, int size) throws MPIException {
    memory.attach(live(), base, size);
  }

  /** Adds so many bytes of a native segment to a dynamic window. */
  public void attach(MemorySegment base, long size) throws MPIException {
    memory.attach(live(), base, size);
  }

  /** Takes an attached buffer out of the window. */
  public void detach(Buffer base) throws MPIException {
    MPI.assertDirectBuffer(base);
    memory.detach(live(), DirectBuffers.address(base));
  }

  /** Takes an attached segment out of the window. */
  public void detach(MemorySegment base) throws MPIException {
    memory.detach(live(), base.address());
  }

  /** The ranks that share the window. */
  public Group getGroup() throws MPIException {
    return new Group(Routine.Win_get_group.result(live()));
  }

  /** Writes into a rank's window. */
  public void put(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    access.put(
        Routine.Put,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /** As {@link #put(Buffer, int, Datatype, int, int, int, Datatype)}, on native segments. */
  public void put(
      MemorySegment origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    access.put(
        Routine.Put,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /**
   * The form of {@code put} whose request tells when its local buffers are free. It needs a lock.
   */
  public final Request rPut(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return access.put(
        Routine.Rput,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /** As {@link #rPut(Buffer, int, Datatype, int, int, int, Datatype)}, on native segments. */
  public final Request rPut(
      MemorySegment origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return access.put(
        Routine.Rput,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /** Reads from a rank's window. */
  public void get(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    access.get(
        Routine.Get,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /** As {@link #get(Buffer, int, Datatype, int, int, int, Datatype)}, on native segments. */
  public void get(
      MemorySegment origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    access.get(
        Routine.Get,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /**
   * The form of {@code get} whose request tells when its local buffers are free. It needs a lock.
   */
  public final Request rGet(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return access.get(
        Routine.Rget,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /** As {@link #rGet(Buffer, int, Datatype, int, int, int, Datatype)}, on native segments. */
  public final Request rGet(
      MemorySegment origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return access.get(
        Routine.Rget,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType));
  }

  /** Combines values into a rank's window, each element atomically. */
  public void accumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    access.accumulate(
        Routine.Accumulate,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * As {@link #accumulate(Buffer, int, Datatype, int, int, int, Datatype, Op)}, on native segments.
   */
  public void accumulate(
      MemorySegment origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    access.accumulate(
        Routine.Accumulate,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * The form of {@code accumulate} whose request tells when its local buffers are free. It needs a
   * lock.
   */
  public Request rAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return access.accumulate(
        Routine.Raccumulate,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * As {@link #rAccumulate(Buffer, int, Datatype, int, int, int, Datatype, Op)}, on native
   * segments.
   */
  public Request rAccumulate(
      MemorySegment origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return access.accumulate(
        Routine.Raccumulate,
        origin,
        orgCount,
        orgType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * Accumulates, and fetches the values from before. With {@link MPI#NO_OP} the origin is ignored.
   */
  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    access.getAccumulate(
        Routine.Get_accumulate,
        origin,
        orgCount,
        orgType,
        result,
        resultCount,
        resultType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * As {@link #getAccumulate(Buffer, int, Datatype, Buffer, int, Datatype, int, int, int, Datatype,
   * Op)}, on native segments.
   */
  public void getAccumulate(
      @Nullable MemorySegment origin,
      int orgCount,
      Datatype orgType,
      MemorySegment result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    access.getAccumulate(
        Routine.Get_accumulate,
        origin,
        orgCount,
        orgType,
        result,
        resultCount,
        resultType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * The form of {@code getAccumulate} whose request tells when its local buffers are free. It needs
   * a lock.
   */
  public Request rGetAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return access.getAccumulate(
        Routine.Rget_accumulate,
        origin,
        orgCount,
        orgType,
        result,
        resultCount,
        resultType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /**
   * As {@link #rGetAccumulate(Buffer, int, Datatype, Buffer, int, Datatype, int, int, int,
   * Datatype, Op)}, on native segments.
   */
  public Request rGetAccumulate(
      @Nullable MemorySegment origin,
      int orgCount,
      Datatype orgType,
      MemorySegment result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return access.getAccumulate(
        Routine.Rget_accumulate,
        origin,
        orgCount,
        orgType,
        result,
        resultCount,
        resultType,
        new WindowAccess.Target(targetRank, targetDisp, targetCount, targetType),
        op);
  }

  /** Combines one value into a rank's window, and fetches the value from before. */
  public void fetchAndOp(
      @Nullable Buffer origin, Buffer result, Datatype type, int targetRank, int targetDisp, Op op)
      throws MPIException {
    access.fetchAndOp(origin, result, new WindowAccess.Target(targetRank, targetDisp, 1, type), op);
  }

  /** As {@link #fetchAndOp(Buffer, Buffer, Datatype, int, int, Op)}, on native segments. */
  public void fetchAndOp(
      @Nullable MemorySegment origin,
      MemorySegment result,
      Datatype type,
      int targetRank,
      long targetDisp,
      Op op)
      throws MPIException {
    access.fetchAndOp(origin, result, new WindowAccess.Target(targetRank, targetDisp, 1, type), op);
  }

  /**
   * Replaces one integer in a rank's window if it equals another, and fetches the value from
   * before.
   */
  public void compareAndSwap(
      Buffer origin, Buffer compare, Buffer result, Datatype type, int targetRank, int targetDisp)
      throws MPIException {
    access.compareAndSwap(
        origin, compare, result, new WindowAccess.Target(targetRank, targetDisp, 1, type));
  }

  /** As {@link #compareAndSwap(Buffer, Buffer, Buffer, Datatype, int, int)}, on native segments. */
  public void compareAndSwap(
      MemorySegment origin,
      MemorySegment compare,
      MemorySegment result,
      Datatype type,
      int targetRank,
      long targetDisp)
      throws MPIException {
    access.compareAndSwap(
        origin, compare, result, new WindowAccess.Target(targetRank, targetDisp, 1, type));
  }

  /**
   * Completes all ranks' transfers and allows new ones. All ranks call it; the assertion is 0 or
   * {@code MPI.MODE_NO*} flags.
   */
  public void fence(int assertion) throws MPIException {
    access.completeAll(Routine.Win_fence, assertion, live());
  }

  /** Allows this rank transfers to a group whose members {@link #post}. */
  public void start(Group group, int assertion) throws MPIException {
    Routine.Win_start.call(group.live(), assertion, live());
  }

  /** Completes the transfers since {@link #start}. */
  public void complete() throws MPIException {
    access.completeAll(Routine.Win_complete, live());
  }

  /** Opens this rank's memory to a group whose members {@link #start}. */
  public void post(Group group, int assertion) throws MPIException {
    Routine.Win_post.call(group.live(), assertion, live());
  }

  /** Waits until the group of {@link #post} has completed. */
  public void waitFor() throws MPIException {
    Routine.Win_wait.call(live());
  }

  /** As {@link #waitFor}, but returns false instead of waiting. */
  public boolean test() throws MPIException {
    return Routine.Win_test.flagResult(live());
  }

  /** Allows transfers to one rank, under {@link MPI#LOCK_SHARED} or {@link MPI#LOCK_EXCLUSIVE}. */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    Routine.Win_lock.call(lockType, rank, assertion, live());
  }

  /** Completes the transfers to a rank, and gives up its lock. */
  public void unlock(int rank) throws MPIException {
    access.completeAt(rank, Routine.Win_unlock);
  }

  /** Takes a shared lock on every rank. */
  public void lockAll(int assertion) throws MPIException {
    Routine.Win_lock_all.call(assertion, live());
  }

  /** Completes all transfers, and gives up the locks of {@link #lockAll}. */
  public void unlockAll() throws MPIException {
    access.completeAll(Routine.Win_unlock_all, live());
  }

  /** Completes the transfers to a locked rank, at both ends. */
  public void flush(int targetRank) throws MPIException {
    access.completeAt(targetRank, Routine.Win_flush);
  }

  /** Completes the transfers to all locked ranks, at both ends. */
  public void flushAll() throws MPIException {
    access.completeAll(Routine.Win_flush_all, live());
  }

  /** Completes the transfers to a locked rank at this end, so that their buffers are free. */
  public void flushLocal(int targetRank) throws MPIException {
    access.completeAt(targetRank, Routine.Win_flush_local);
  }

  /** Completes the transfers to all locked ranks at this end. */
  public void flushLocalAll() throws MPIException {
    access.completeAll(Routine.Win_flush_local_all, live());
  }

  /** Under a lock, makes this rank's loads and stores agree with what other ranks see. */
  public void sync() throws MPIException {
    Routine.Win_sync.call(live());
  }

  /** Sets what the library's errors on this window lead to. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    errhandler.setOn(Routine.Win_set_errhandler, live());
  }

  /** The error handler in force. */
  public Errhandler getErrhandler() throws MPIException {
    return Errhandler.of(Routine.Win_get_errhandler, live());
  }

  /** Runs the error handler with this code. */
  public void callErrhandler(int errorCode) throws MPIException {
    Routine.Win_call_errhandler.call(live(), errorCode);
  }

  /** A new key for windows' attributes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey(Attributes.Owner.WINDOW);
  }

  /** Gives up a key. */
  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(Attributes.Owner.WINDOW, keyval);
  }

  /** Stores a copy of a serializable value under a key. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    live();
    attributes.set(keyval, value);
  }

  /** A copy of the value under a key, or null; or the answer for one of {@code MPI.WIN_*}. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    live();
    if (keyval == MPI.WIN_BASE) {
      return predefined(keyval);
    }
    if (keyval == MPI.WIN_SIZE) {
      long size = memory.size();
      return size == (int) size ? (Object) (int) size : size;
    }
    return keyval == MPI.WIN_DISP_UNIT ? (Object) access.unit() : attributes.get(keyval);
  }

  /** Removes the value under a key. */
  public void deleteAttr(int keyval) throws MPIException {
    live();
    attributes.delete(keyval);
  }

  /** Names the window on this rank, for tools and messages. */
  public void setName(String name) throws MPIException {
    Names.set(Routine.Win_set_name, live(), name);
  }

  /** The window's name, which may be empty. */
  public String getName() throws MPIException {
    return Names.get(Routine.Win_get_name, live());
  }

  /** Sets hints, on all ranks. */
  public void setInfo(Info info) throws MPIException {
    Routine.Win_set_info.call(live(), info.live());
  }

  /** The hints in use, as a new object. */
  public Info getInfo() throws MPIException {
    return new Info(Routine.Win_get_info.result(live()));
  }

  /** Frees the window and the memory that MPI allocated for it. */
  @Override
  public void free() throws MPIException {
    memory.closeViews();
    access.free();
    memory.release();
  }

  /** Frees the window, unless it is already freed. */
  @Override
  public void close() throws MPIException {
    if (!access.isFreed()) {
      free();
    }
  }

  /** Such as {@code Win[0x7f5c]}. */
  @Override
  public String toString() {
    return Descriptions.describe(this, access.isFreed(), () -> "0x" + Long.toHexString(live()));
  }

  private long live() throws MPIException {
    return access.live();
  }

  private long predefined(int key) throws MPIException {
    return Objects.requireNonNull(Attributes.predefined(Routine.Win_get_attr, live(), key));
  }

  private static int elementBytes(@Nullable Buffer buffer) {
    return buffer == null ? 1 : Primitive.of(buffer).bytes();
  }
}
