package mpi.ffi;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the few private parts of the JDK that safety needs and no public API offers. It goes
 * through module {@code jdk.unsupported}, so that programs need no {@code --add-opens} under any
 * launcher, and nothing is opened to other code.
 */
final class JdkInternals {
  private static final @Nullable MethodHandle NEW_LOOKUP = lookupConstructor();

  private JdkInternals() {}

  /** A lookup with the access that the class itself has. */
  static Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
    if (NEW_LOOKUP == null) {
      throw new IllegalAccessException("module jdk.unsupported is missing or has changed");
    }
    try {
      return (Lookup) NEW_LOOKUP.invokeExact(type);
    } catch (Throwable refused) {
      throw new ReflectiveOperationException(refused);
    }
  }

  /** Uses method handles, since a first {@code Method.invoke} would add 10 ms to every start. */
  private static @Nullable MethodHandle lookupConstructor() {
    try {
      Lookup own = MethodHandles.lookup();
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      MethodHandle instance = own.findStatic(factory, "getReflectionFactory", methodType(factory));
      MethodHandle makeAccessible =
          own.findVirtual(
              factory,
              "newConstructorForSerialization",
              methodType(Constructor.class, Class.class, Constructor.class));
      return own.unreflectConstructor(
          (Constructor<?>)
              makeAccessible.invoke(
                  instance.invoke(),
                  Lookup.class,
                  Lookup.class.getDeclaredConstructor(Class.class)));
    } catch (Throwable absent) {
      return null;
    }
  }
}
