package org.jmpirun.gpu.ffi;

import java.util.List;
import java.util.Optional;
import mpi.ffi.Memory;
import mpi.ffi.NativeFunction;

/** NVIDIA's collective library, or AMD's RCCL, which exports the same functions. */
public final class Nccl {

  /** 2.14 brought non-blocking communicators. */
  static final int OLDEST_VERSION = 21_400;

  static final int IN_PROGRESS = 7;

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

  NativeFunction function(String symbol) {
    return library.function(symbol);
  }

  private long versionCode() {
    return CallMemory.number(out -> library.status("ncclGetVersion", out));
  }

  void check(CudaContext context, String function, int status) {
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
