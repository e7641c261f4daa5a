package org.jmpirun.gpu.ffi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import mpi.ffi.Memory;

/**
 * One rank's side of a non-blocking NCCL communicator. No call waits for another rank: NCCL goes on
 * in a thread of its own, so poll {@link #isSettled} after each.
 */
public final class NcclCommunicator implements AutoCloseable {
  private static final int ID_BYTES = 128;
  private static final int CONFIG_MAGIC = 0xcafebeef;

  private final Nccl nccl;
  private final CudaContext context;

  /** Up to 2.17, NCCL's thread reads the handle from where it stored it, long after the call. */
  private final CallMemory keptUntilClosed = new CallMemory();

  private final long handleAddress = keptUntilClosed.ofLongs(0);

  /**
   * NCCL keeps an open group, and up to 2.17 the work under way, in the calling OS thread. A
   * virtual thread may move to another at any time, so its calls are made here. It starts on first
   * use.
   */
  private final ExecutorService platformThread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("nccl").factory());

  private long handle;
  private boolean closed;

  public NcclCommunicator(Nccl nccl, CudaContext context) {
    this.nccl = nccl;
    this.context = context;
  }

  /** What all ranks of a new communicator must {@link #join} with. */
  public byte[] newId() {
    return CallMemory.bytes(ID_BYTES, out -> call("ncclGetUniqueId", out));
  }

  public void join(byte[] id, int rank, int size) {
    // The library copies as much of an ncclConfig_t as we give it over its own defaults.
    ByteBuffer config = ByteBuffer.allocate(20).order(ByteOrder.nativeOrder());
    int blocking = 0;
    config
        .putLong(config.capacity())
        .putInt(CONFIG_MAGIC)
        .putInt(Nccl.OLDEST_VERSION)
        .putInt(blocking);
    long settings = keptUntilClosed.of(config.array());
    String function = "ncclCommInitRankConfig";
    onPlatformThread(
        () -> {
          context.makeCurrent();
          long status =
              nccl.function(function).callWithStructure(handleAddress, size, id, rank, settings);
          handle = Memory.getLong(handleAddress); // Even a failed call may leave one to abort.
          nccl.check(context, function, (int) status);
        });
  }

  public long handle() {
    return handle;
  }

  public void call(String function, long... arguments) {
    onPlatformThread(
        () -> {
          context.makeCurrent();
          nccl.check(context, function, (int) nccl.function(function).call(arguments));
        });
  }

  /** Makes the calls as one. The group ends even if they throw, or it would swallow later calls. */
  public void group(Runnable calls) {
    onPlatformThread(
        () -> {
          call("ncclGroupStart");
          int status;
          try {
            calls.run();
          } finally {
            status = (int) nccl.function("ncclGroupEnd").call();
          }
          nccl.check(context, "ncclGroupEnd", status);
        });
  }

  /** Whether the latest call has been carried out, or put on its stream. Throws if it failed. */
  public boolean isSettled() {
    int state = (int) CallMemory.number(out -> call("ncclCommGetAsyncError", handle, out));
    nccl.check(context, "a call under way", state);
    return state != Nccl.IN_PROGRESS;
  }

  /**
   * Aborting frees all that destroying would, and ends NCCL's thread without waiting for a rank.
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (handle != 0) {
        call("ncclCommAbort", handle);
      }
      keptUntilClosed.close();
    } finally {
      platformThread.shutdown();
    }
  }

  private void onPlatformThread(Runnable calls) {
    if (!Thread.currentThread().isVirtual()) {
      calls.run();
      return;
    }
    try {
      CompletableFuture.runAsync(calls, platformThread).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
