package org.jmpirun.base.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

/** A shared library, loaded for the life of the process. */
@SuppressWarnings("restricted")
public final class NativeLibrary {
  private final SymbolLookup symbols;

  private NativeLibrary(SymbolLookup symbols) {
    this.symbols = symbols;
  }

  public static NativeLibrary libc() {
    return new NativeLibrary(Linker.nativeLinker().defaultLookup());
  }

  /** Loads a library by path or soname; empty if the dynamic linker can't. */
  public static Optional<NativeLibrary> load(String name) {
    try {
      return Optional.of(new NativeLibrary(SymbolLookup.libraryLookup(name, Arena.global())));
    } catch (IllegalArgumentException absent) {
      return Optional.empty();
    }
  }

  public Optional<CFunction> find(String name) {
    return symbols.find(name).map(symbol -> CFunction.at(symbol.address()));
  }

  public CFunction function(String name) {
    return CFunction.at(symbols.findOrThrow(name).address());
  }
}
