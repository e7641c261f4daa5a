package org.jmpirun.gpu.ffi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import mpi.ffi.Memory;
import mpi.ffi.NativeFunction;

/**
 * NVIDIA's collective library, or AMD's RCCL, which exports the same functions. Communicators are
 * non-blocking, so no call waits for another rank: poll {@link #isSettled} after each.
 */
public final class Nccl {
  public static final int ID_BYTES = 128;

  /** 2.14 brought non-blocking communicators. */
  private static final int OLDEST_VERSION = 21_400;

  private static final int CONFIG_MAGIC = 0xcafebeef;
  private static final int IN_PROGRESS = 7;

  private final DriverLibrary library;
  private final String name;

  private Nccl(DriverLibrary library, String name) {
    this.library = library;
    this.name = name;
  }

  /** Empty if the library for this API is absent or too old. */
  public static Optional<Nccl> load(String api, ExceptionFactory exceptions) {
    List<String> names =
        switch (api) {
          case "CUDA" -> List.of("libnccl.so.2");
          case "HIP" -> List.of("librccl.so.1", "/opt/rocm/lib/librccl.so.1");
          default -> List.of();
        };
    return DriverLibrary.load(names, exceptions)
        .map(library -> new Nccl(library, api.equals("CUDA") ? "NCCL" : "RCCL"))
        .filter(nccl -> nccl.versionCode() >= OLDEST_VERSION);
  }

  /** Such as {@code NCCL 2.28.3}. */
  public String version() {
    long code = versionCode();
    return name + " " + code / 10_000 + "." + code / 100 % 100 + "." + code % 100;
  }

  public byte[] newId(CudaContext context) {
    return CallMemory.bytes(ID_BYTES, out -> call(context, "ncclGetUniqueId", out));
  }

  /** Starts to join a communicator, and returns its handle. */
  public long join(CudaContext context, byte[] id, int rank, int size) {
    // The library copies as much of an ncclConfig_t as we give it over its own defaults.
    ByteBuffer config = ByteBuffer.allocate(20).order(ByteOrder.nativeOrder());
    int blocking = 0;
    config.putLong(config.capacity()).putInt(CONFIG_MAGIC).putInt(OLDEST_VERSION).putInt(blocking);
    String function = "ncclCommInitRankConfig";
    context.makeCurrent();
    try (CallMemory scratch = new CallMemory()) {
      NativeFunction init = library.function(function);
      long settings = scratch.of(config.array());
      return CallMemory.number(
          out ->
              check(
                  context, function, (int) init.callWithStructure(out, size, id, rank, settings)));
    }
  }

  /** Whether the latest call has been carried out, or put on its stream. Throws if it failed. */
  public boolean isSettled(CudaContext context, long communicator) {
    int state =
        (int) CallMemory.number(out -> call(context, "ncclCommGetAsyncError", communicator, out));
    check(context, name, state);
    return state != IN_PROGRESS;
  }

  public void call(CudaContext context, String function, long... arguments) {
    context.makeCurrent();
    check(context, function, library.status(function, arguments));
  }

  private long versionCode() {
    return CallMemory.number(out -> library.status("ncclGetVersion", out));
  }

  private void check(CudaContext context, String function, int status) {
    if (status != 0 && status != IN_PROGRESS) {
      throw library.failure(
          "%s failed on %s: %s. %s"
              .formatted(
                  function,
                  context.place(),
                  Memory.getString(library.call("ncclGetErrorString", status)),
                  Memory.getString(library.call("ncclGetLastError", 0)).strip()));
    }
  }
}
