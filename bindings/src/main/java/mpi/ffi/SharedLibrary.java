package mpi.ffi;

import java.util.Optional;

/** A shared library whose symbols the rest of the process does not see. It is never unloaded. */
public final class SharedLibrary {
  private static final int RTLD_LAZY = 1;
  private static final NativeFunction DLOPEN = NativeFunction.ofLibc("dlopen");
  private static final NativeFunction DLSYM = NativeFunction.ofLibc("dlsym");

  private final long handle;

  private SharedLibrary(long handle) {
    this.handle = handle;
  }

  /** Loads a library by its soname or path; empty if that fails. */
  public static Optional<SharedLibrary> open(String name) {
    try (Scratch scratch = new Scratch()) {
      long handle = DLOPEN.call(scratch.string(name), RTLD_LAZY);
      return handle == 0 ? Optional.empty() : Optional.of(new SharedLibrary(handle));
    }
  }

  public Optional<NativeFunction> function(String name) {
    try (Scratch scratch = new Scratch()) {
      long address = DLSYM.call(handle, scratch.string(name));
      return address == 0 ? Optional.empty() : Optional.of(new NativeFunction(address));
    }
  }
}
