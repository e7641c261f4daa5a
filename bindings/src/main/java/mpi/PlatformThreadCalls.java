package mpi;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import mpi.ffi.NativeFunction;

/**
 * Makes a virtual thread's call on a platform thread, so that its carrier is free meanwhile. This
 * serves what {@link PolledCalls} can't: a collective must be the same routine on all ranks.
 */
final class PlatformThreadCalls {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("mpi-wait-", 1).factory());

  private PlatformThreadCalls() {}

  static int call(NativeFunction function, long[] arguments, CallingThread caller) {
    return CompletableFuture.supplyAsync(
            () -> {
              CallingThread.actFor(caller);
              try {
                return (int) function.call(arguments);
              } finally {
                CallingThread.actFor(null);
              }
            },
            THREADS)
        .join();
  }
}
