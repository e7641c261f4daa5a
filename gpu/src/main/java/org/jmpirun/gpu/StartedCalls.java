package org.jmpirun.gpu;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import mpi.ffi.BackgroundThread;
import org.jmpirun.gpu.ffi.DeviceAllocation;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's non-blocking calls. They run in order, on a thread and a stream of their own, so
 * that the program and its kernels go on meanwhile.
 */
final class StartedCalls implements AutoCloseable {
  private final DeviceContext device;

  /** Runs a call so that its failure ends it on the other ranks too. */
  private final Consumer<Runnable> guard;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(BackgroundThread.factory("device-collectives"));
  private @Nullable Stream stream;

  /** Completes after the latest call, and never with an exception. */
  private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(null);

  StartedCalls(DeviceContext device, Consumer<Runnable> guard) {
    this.device = device;
    this.guard = guard;
  }

  /** The call runs after the work that is now on the default stream. Its buffers stay allocated. */
  CompletableFuture<Void> start(Runnable call, List<DeviceAllocation> buffers) {
    Runnable ordered = afterQueuedWork(call);
    buffers.forEach(DeviceAllocation::hold);
    BackgroundThread.beginCollective();
    CompletableFuture<Void> done = CompletableFuture.runAsync(() -> run(ordered, buffers), thread);
    last = done.exceptionally(_ -> null);
    // The program's callbacks must not hold up the next call.
    return done.thenRunAsync(() -> {});
  }

  void awaitAll() {
    last.join();
  }

  @Override
  public void close() {
    thread.close();
    if (stream != null) {
      stream.close();
    }
  }

  private Runnable afterQueuedWork(Runnable call) {
    try {
      if (stream == null) {
        stream = device.owner().newStream();
      }
      Stream own = stream;
      DeviceEvent queued = device.owner().stream().record();
      return () -> {
        try (queued) {
          queued.synchronize();
        }
        device.runOn(own, call);
      };
    } catch (GpuException brokenDevice) {
      // The other ranks learn of it in this call's turn.
      return () -> {
        throw brokenDevice;
      };
    }
  }

  private void run(Runnable call, List<DeviceAllocation> buffers) {
    try {
      guard.accept(call);
    } finally {
      BackgroundThread.endCollective();
      buffers.forEach(DeviceAllocation::release);
    }
  }
}
