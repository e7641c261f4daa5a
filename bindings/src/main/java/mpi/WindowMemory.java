package mpi;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import mpi.ffi.Constant;
import mpi.ffi.DirectBuffers;
import mpi.ffi.Mapping;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one rank puts into a window, kept alive for as long as other ranks can reach it.
 */
final class WindowMemory {
  private final Map<Long, Retained> attached = new ConcurrentHashMap<>();
  private @Nullable Retained exposed;
  private @Nullable Mapping views;
  private boolean shared;
  private boolean foreignOrder;
  private long size;

  /** Makes a window on the caller's buffer, and returns its handle. */
  long expose(Object buffer, long bytes, int unit, @Nullable Info info, Comm comm)
      throws MPIException {
    requireShape(bytes, unit);
    try (Call call = Call.oneSided()) {
      foreignOrder = call.exposed(buffer, bytes);
      long window =
          call.values(bytes, unit, Info.optional(info), comm.live()).result(Routine.Win_create);
      exposed = call.keep();
      size = bytes;
      return window;
    }
  }

  /** Makes a window on MPI's memory, and returns its handle. */
  long allocate(long bytes, int unit, @Nullable Info info, Comm comm, int flavor)
      throws MPIException {
    requireShape(bytes, unit);
    shared = flavor == Win.FLAVOR_SHARED;
    if (!shared && flavor != Win.FLAVOR_PRIVATE) {
      throw Errors.of(Constant.ERR_ARG, "the flavor must be FLAVOR_PRIVATE or FLAVOR_SHARED");
    }
    try (Call call = Call.blocking()) {
      size = bytes;
      // MPICH 4.0 lets the ranks' parts overlap unless their sizes are multiples of 16.
      long padded = shared ? bytes : Math.ceilDiv(bytes, 16) * 16;
      call.values(padded, unit, Info.optional(info), comm.live()).output(Long.BYTES);
      return call.result(shared ? Routine.Win_allocate_shared : Routine.Win_allocate);
    }
  }

  /** This rank's bytes; 0 in a dynamic window. */
  long size() {
    return size;
  }

  /** Whether it is a {@code ByteBuffer} that is not in native order. */
  boolean hasForeignOrder() {
    return foreignOrder;
  }

  void attach(long window, Object buffer, long bytes) throws MPIException {
    requireShape(bytes, 1);
    try (Call call = Call.oneSided()) {
      // No other rank learns of a region's byte order, so none could refuse to send it numbers.
      if (call.value(window).exposed(buffer, bytes)) {
        throw UserBuffer.foreignOrder("the attached ByteBuffer");
      }
      call.value(bytes).run(Routine.Win_attach);
      attached.put(DirectBuffers.addressOf(buffer), call.keep());
    }
  }

  void detach(long window, long address) throws MPIException {
    Retained region = attached.get(address);
    if (region == null) {
      throw Errors.of(Constant.ERR_BASE, "that buffer is not attached to this window");
    }
    Routine.Win_detach.call(window, address);
    attached.remove(address);
    region.release();
  }

  MemorySegment sharedPart(long window, int rank) throws MPIException {
    if (!shared) {
      throw Errors.of(Constant.ERR_WIN, "only a window of FLAVOR_SHARED shows other ranks' memory");
    }
    try (Call call = Call.blocking()) {
      long bytes = call.values(window, rank).output(Long.BYTES);
      call.outputInts(1);
      long address = call.result(Routine.Win_shared_query);
      return view(address, Memory.getLong(bytes));
    }
  }

  synchronized MemorySegment view(long address, long bytes) {
    if (views == null) {
      views = new Mapping();
    }
    return views.view(address, bytes);
  }

  /** Throws while an operation uses MPI's memory through a view, which freeing would end. */
  synchronized void closeViews() {
    if (views != null) {
      views.close();
      views = null;
    }
  }

  synchronized void release() throws MPIException {
    if (exposed != null) {
      exposed.release();
    }
    for (Retained region : attached.values()) {
      region.release();
    }
    attached.clear();
    exposed = null;
  }

  private static void requireShape(long bytes, int unit) throws MPIException {
    if (bytes < 0) {
      throw Errors.of(Constant.ERR_SIZE, "the window's size is negative");
    }
    if (unit <= 0) {
      throw Errors.of(Constant.ERR_DISP, "the window's displacement unit must be at least 1");
    }
  }
}
