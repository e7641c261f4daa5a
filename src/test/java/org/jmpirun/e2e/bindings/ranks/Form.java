package org.jmpirun.e2e.bindings.ranks;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.jmpirun.e2e.bindings.ranks.World.direct;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.Request;
import mpi.Status;
import mpi.UncheckedMPIException;

/**
 * A kind of buffer and of call. One check covers all the overloads of an operation through these.
 */
enum Form {
  ARRAY,
  HEAP_SEGMENT,
  DIRECT,
  STARTED_ARRAY,
  STARTED_DIRECT,
  STARTED_SEGMENT;

  Object of(int... values) {
    return switch (this) {
      case ARRAY, STARTED_ARRAY -> values.clone();
      case HEAP_SEGMENT -> MemorySegment.ofArray(values.clone());
      case DIRECT, STARTED_DIRECT -> direct(values);
      case STARTED_SEGMENT -> Arena.ofAuto().allocateFrom(JAVA_INT, values);
    };
  }

  /** A buffer of -1s, which shows what a call left alone. */
  Object blank(int length) {
    return of(IntStream.generate(() -> -1).limit(length).toArray());
  }

  boolean isStarted() {
    return this == STARTED_ARRAY || suitsWindows();
  }

  /** Whether one-sided calls and {@code allToAllw} take it. */
  boolean suitsWindows() {
    return this == STARTED_DIRECT || this == STARTED_SEGMENT;
  }

  /**
   * Makes the blocking call, or starts its non-blocking form and waits. Returns the status, if
   * there is one.
   */
  Status call(Object target, String name, Object... arguments) throws Exception {
    if (!isStarted()) {
      return (Status) invoke(target, name, arguments);
    }
    String started =
        name.matches("[bsr]Send")
            ? "i" + name
            : name.equals("mRecv")
                ? "imRecv"
                : "i" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
    return ((Request) invoke(target, started, arguments)).waitStatus();
  }

  /** Calls the most specific overload that takes these arguments. */
  static Object invoke(Object target, String name, Object... arguments) throws Exception {
    Method method =
        Stream.of(target.getClass().getMethods())
            .filter(each -> each.getName().equals(name) && takes(each, arguments))
            .min(
                Comparator.comparing(
                    each -> List.of(each.getParameterTypes()).contains(Object.class)))
            .orElseThrow();
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof UncheckedMPIException unchecked) {
        throw unchecked.getCause();
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  static boolean takes(Executable method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(
                i ->
                    types[i].isPrimitive()
                        ? arguments[i] instanceof Number
                        : arguments[i] == null || types[i].isInstance(arguments[i]));
  }
}
