package org.jmpirun.launcher.stacks.ffi;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.base.ffi.NativeLibrary;

/** The loaded library, and C++'s demangler where the host has one. */
public final class Libdw {
  private final NativeLibrary library;
  private final Map<String, CFunction> functions = new HashMap<>();
  private final Optional<CFunction> demangler =
      NativeLibrary.load("libstdc++.so.6").flatMap(cxx -> cxx.find("__cxa_demangle"));

  private Libdw(NativeLibrary library) {
    this.library = library;
  }

  public static Optional<Libdw> load() {
    return NativeLibrary.load("libdw.so.1").map(Libdw::new);
  }

  CFunction function(String name) {
    return functions.computeIfAbsent(name, library::function);
  }

  long call(String name, long... arguments) {
    return function(name).call(arguments);
  }

  int callInt(String name, long... arguments) {
    return function(name).callInt(arguments);
  }

  /** Only the low byte of C's {@code bool} is defined. */
  boolean callBoolean(String name, long... arguments) {
    return (byte) call(name, arguments) != 0;
  }

  /** As the source has it: without {@code @GLIBC_2.2.5} or GCC's {@code .isra.0}, and demangled. */
  String readableName(String symbol) {
    String name = symbol.replaceFirst("(@|\\.(isra|constprop|part|cold|lto_priv)\\b).*", "");
    if (!name.startsWith("_Z") || demangler.isEmpty()) {
      return name;
    }
    try (CMemory memory = new CMemory()) {
      long text = demangler.get().call(memory.copy(name));
      String readable = text == 0 ? name : CMemory.string(text);
      CMemory.FREE.call(text);
      return readable;
    }
  }
}
