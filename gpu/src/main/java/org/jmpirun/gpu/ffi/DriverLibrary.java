package org.jmpirun.gpu.ffi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import mpi.ffi.NativeFunction;
import mpi.ffi.SharedLibrary;
import mpi.ffi.SignalHandlers;

/** A vendor's library, whose functions take integers and pointers and are called by name. */
final class DriverLibrary {
  private final String name;
  private final SharedLibrary library;
  private final ExceptionFactory exceptions;
  private final Map<String, NativeFunction> functions = new ConcurrentHashMap<>();

  private DriverLibrary(String name, SharedLibrary library, ExceptionFactory exceptions) {
    this.name = name;
    this.library = library;
    this.exceptions = exceptions;
  }

  /** The first of these sonames or paths that loads. */
  static Optional<DriverLibrary> load(List<String> names, ExceptionFactory exceptions) {
    return names.stream()
        .flatMap(
            name ->
                keepingSignals(() -> SharedLibrary.open(name)).stream()
                    .map(library -> new DriverLibrary(name, library, exceptions)))
        .findFirst();
  }

  /** Runs driver code that may replace the JVM's signal handlers, and then puts them back. */
  static synchronized <T> T keepingSignals(Supplier<T> driverCode) {
    SignalHandlers handlers = new SignalHandlers();
    try {
      return driverCode.get();
    } finally {
      handlers.restore();
    }
  }

  NativeFunction function(String symbol) {
    return functions.computeIfAbsent(
        symbol,
        _ ->
            library
                .function(symbol)
                .orElseThrow(() -> failure(name + " lacks " + symbol + ". Update it.")));
  }

  /** Calls a function that returns a pointer. */
  long call(String symbol, long... arguments) {
    return function(symbol).call(arguments);
  }

  /** Calls a function that returns an int. */
  int status(String symbol, long... arguments) {
    return (int) call(symbol, arguments);
  }

  RuntimeException failure(String message) {
    return exceptions.create(message);
  }
}
