package mpi.ffi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The process's MPI library, loaded at first use. If there is none, constants still read as Open
 * MPI's, so that the failure comes from {@code MPI.Init} and not from a class initializer.
 */
public final class MpiLibrary {
  private static final int RTLD_LAZY = 1;
  private static final int RTLD_GLOBAL = 0x100;
  private static final int RTLD_DEFAULT = 0;
  private static final NativeFunction DLSYM = NativeFunction.ofLibc("dlsym");

  /** Holds symbol names; guarded by the class's lock. */
  private static final Scratch NAMES = new Scratch();

  private static final Outcome OUTCOME = load();

  /** The ABI that the library speaks. */
  public static final Abi ABI = detectAbi();

  private record Outcome(boolean loaded, long handle, String description) {}

  private MpiLibrary() {}

  public static boolean isLoaded() {
    return OUTCOME.loaded;
  }

  public static boolean isOpenMpi() {
    return ABI instanceof OpenMpiAbi;
  }

  /** The library's path or soname, or why none is loaded. */
  public static String description() {
    return OUTCOME.description;
  }

  /** The function of that name, or null if the library has none. */
  public static @Nullable NativeFunction function(String name) {
    // A preloaded profiler may wrap functions that this library lacks.
    long address = symbol(OUTCOME.handle, name) == 0 ? 0 : symbol(name);
    return address == 0 ? null : new NativeFunction(address);
  }

  /** Searches the whole process, so that a preloaded profiler's wrappers are called. */
  static long symbol(String name) {
    return symbol(RTLD_DEFAULT, name);
  }

  private static synchronized long symbol(long library, String name) {
    NAMES.reset();
    return DLSYM.call(library, NAMES.string(name));
  }

  private static Outcome load() {
    SignalHandlers.discourageLibraries();
    SignalHandlers handlers = new SignalHandlers();
    try {
      return loadFirstOf(LibrarySearch.candidates(System.getenv()));
    } finally {
      handlers.restore();
    }
  }

  private static Outcome loadFirstOf(List<String> candidates) {
    NativeFunction dlopen = NativeFunction.ofLibc("dlopen");
    NativeFunction dlerror = NativeFunction.ofLibc("dlerror");
    StringBuilder failures = new StringBuilder();
    for (String candidate : candidates) {
      long library = dlopen.call(NAMES.string(candidate), RTLD_LAZY | RTLD_GLOBAL);
      long error = library == 0 ? dlerror.call() : 0;
      if (library != 0 && symbol(library, "MPI_Init") != 0) {
        return new Outcome(true, library, candidate);
      }
      failures
          .append("\n  ")
          .append(error == 0 ? candidate + ": not an MPI library" : Memory.getString(error));
    }
    return new Outcome(
        false,
        RTLD_DEFAULT,
        "no MPI library could be loaded. Start the program with jmpirun, or set "
            + LibrarySearch.VARIABLE
            + " to the path of libmpi.so. Tried:"
            + failures);
  }

  private static Abi detectAbi() {
    if (!isLoaded() || symbol("ompi_mpi_comm_world") != 0) {
      return new OpenMpiAbi();
    }
    // MPICH's own ABI exports this function too, and answers -1.
    NativeFunction abiVersion = function("MPI_Abi_get_version");
    long version = NAMES.allocateZeroed(2 * Integer.BYTES);
    if (abiVersion != null) {
      abiVersion.call(version, version + Integer.BYTES);
    }
    return Memory.getInt(version) == 1 ? new StandardAbi() : new MpichAbi();
  }
}
