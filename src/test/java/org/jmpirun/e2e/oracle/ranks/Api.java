package org.jmpirun.e2e.oracle.ranks;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;

/** Reaches package mpi by name, so that one check serves every overload and form of a call. */
final class Api {
  private static final Map<Class<?>, Map<String, List<Method>>> METHODS = new HashMap<>();

  private Api() {}

  /** The constant of class MPI that has this value's name. */
  static <T> T constant(Enum<?> name, Class<T> type) {
    try {
      return type.cast(MPI.class.getField(name.name()).get(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no MPI." + name, e);
    }
  }

  /** The name of a method's other form, such as {@code iBcast} or {@code rPut}. */
  static String prefixed(String prefix, String method) {
    return prefix + Character.toUpperCase(method.charAt(0)) + method.substring(1);
  }

  /** Calls the overload that takes these arguments, among which lists are spread. */
  static Object call(Object target, String name, Object... arguments) throws MPIException {
    Object[] flat =
        Stream.of(arguments)
            .flatMap(
                argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
            .toArray();
    Method method =
        METHODS.computeIfAbsent(target.getClass(), Api::methodsByName).get(name).stream()
            .filter(candidate -> takes(candidate.getParameterTypes(), flat))
            .min(
                Comparator.comparing(
                    each -> List.of(each.getParameterTypes()).contains(Object.class)))
            .orElseThrow(() -> new LinkageError("no " + name + Arrays.toString(flat)));
    try {
      return method.invoke(target, flat);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof MPIException failure) {
        throw failure;
      }
      throw new IllegalStateException(name + " threw " + e.getCause(), e);
    }
  }

  private static Map<String, List<Method>> methodsByName(Class<?> type) {
    return Stream.of(type.getMethods()).collect(Collectors.groupingBy(Method::getName));
  }

  private static boolean takes(Class<?>[] parameters, Object[] arguments) {
    return parameters.length == arguments.length
        && IntStream.range(0, arguments.length).allMatch(i -> takes(parameters[i], arguments[i]));
  }

  private static boolean takes(Class<?> parameter, Object argument) {
    if (parameter.isPrimitive()) {
      return argument instanceof Integer || (parameter == long.class && argument instanceof Long);
    }
    return argument == null || parameter.isInstance(argument);
  }
}
