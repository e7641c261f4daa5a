package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.base.ffi.NativeLibrary;

/** Calls the C library. This package's constants are the same on Linux x86-64 and aarch64. */
final class Libc {
  static final int EINTR = 4;
  static final int EAGAIN = 11;
  static final int F_DUPFD_CLOEXEC = 1030;
  static final int O_NONBLOCK = 0x800;
  static final int O_CLOEXEC = 0x80000;

  private static final NativeLibrary LIBRARY = NativeLibrary.libc();
  private static final Map<String, CFunction> FUNCTIONS = new ConcurrentHashMap<>();

  private Libc() {}

  static CFunction function(String name) {
    return FUNCTIONS.computeIfAbsent(name, LIBRARY::function);
  }

  static int call(String name, long... arguments) {
    return function(name).callInt(arguments);
  }

  /** Calls a function that fails by returning -1 and setting errno. */
  static int checked(String name, long... arguments) throws IOException {
    int result = call(name, arguments);
    if (result == -1) {
      throw failure(CFunction.errno());
    }
    return result;
  }

  static SystemError failure(int errno) {
    return new SystemError(errno, CMemory.string(function("strerror").call(errno)));
  }
}
