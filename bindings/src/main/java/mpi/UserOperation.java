package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import mpi.ffi.Callback;
import mpi.ffi.Memory;
import mpi.ffi.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * A native {@code MPI_Op} that runs a user function for one MPI call at a time. MPI tells a
 * callback nothing of the call that it serves, so this is how overlapping calls each get their own
 * datatype and their own exception.
 */
final class UserOperation implements Callback.Target {
  /** A byte buffer can't span more, so a longer vector is reduced piece by piece. */
  private static final long MAX_PIECE_BYTES = 1 << 30;

  private final Op owner;
  private final UserFunction function;
  private final Callback callback = new Callback(this);
  private final long handle;
  private volatile Datatype type = MPI.DATATYPE_NULL;
  private volatile boolean packed;
  private volatile @Nullable Throwable failure;

  UserOperation(Op owner, UserFunction function) throws MPIException {
    this.owner = owner;
    this.function = function;
    handle = Routine.Op_create.result(callback.address(), owner.isCommutative() ? 1 : 0);
  }

  long handle() {
    return handle;
  }

  void serve(Datatype type) {
    this.type = type;
  }

  /** Says whether MPI holds the items as packed copies. */
  void takePacked(boolean packed) {
    this.packed = packed;
  }

  /** Returns this to its owner, and then throws what the function threw. */
  void giveBack() throws MPIException {
    Throwable thrown = failure;
    failure = null;
    owner.takeBack(this);
    if (thrown instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw thrown instanceof MPIException checked ? checked : new MPIException(thrown);
    }
  }

  void free() throws MPIException {
    Routine.Op_free.update(handle);
    callback.close();
  }

  @Override
  public void run(long in, long inOut, long countAddress, long datatypeAddress) {
    if (failure != null) {
      return;
    }
    try {
      int count = Memory.getInt(countAddress);
      long extent = type.layout().extent();
      long piece = Math.max(1, MAX_PIECE_BYTES / Math.max(1, extent));
      long step = packed ? type.layout().size() : extent;
      for (long done = 0; done < count; done += piece) {
        reducePiece(in + done * step, inOut + done * step, (int) Math.min(piece, count - done));
      }
    } catch (Throwable thrown) {
      failure = thrown;
    }
  }

  private void reducePiece(long in, long inOut, int count) throws MPIException {
    Layout layout = type.layout();
    long start = layout.start(count);
    long end = layout.end(count);
    long bytes = Math.max(end, count * layout.extent());
    if (!packed && start == 0 && end == bytes) {
      apply(in, inOut, bytes, count);
      return;
    }
    // The function sees whole extents, but MPI's memory may hold no padding at either end.
    try (Scratch padded = new Scratch()) {
      long paddedIn = padded.allocateZeroed(bytes);
      long paddedInOut = padded.allocateZeroed(bytes);
      if (packed) {
        PackedCopy result = new PackedCopy(paddedInOut, inOut);
        layout.walk(new PackedCopy(paddedIn, in).unpacker(), 0, count, Long.MAX_VALUE);
        layout.walk(result.unpacker(), 0, count, Long.MAX_VALUE);
        apply(paddedIn, paddedInOut, bytes, count);
        layout.walk(result.packer(), 0, count, Long.MAX_VALUE);
        return;
      }
      Memory.copy(in + start, paddedIn + start, end - start);
      Memory.copy(inOut + start, paddedInOut + start, end - start);
      apply(paddedIn, paddedInOut, bytes, count);
      layout.walk(
          (offset, length) -> Memory.copy(paddedInOut + offset, inOut + offset, length),
          0,
          count,
          Long.MAX_VALUE);
    }
  }

  private void apply(long in, long inOut, long bytes, int count) throws MPIException {
    Op.apply(function, view(in, bytes), view(inOut, bytes), count, type);
  }

  private static ByteBuffer view(long address, long bytes) {
    return Memory.segment(address, bytes).asByteBuffer().order(ByteOrder.nativeOrder());
  }
}
