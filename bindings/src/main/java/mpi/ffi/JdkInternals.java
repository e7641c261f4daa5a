package mpi.ffi;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the few private parts of the JDK that safety needs and no public API offers. It goes
 * through module {@code jdk.unsupported}, so that programs need no {@code --add-opens} under any
 * launcher, and nothing is opened to other code.
 */
final class JdkInternals {
  /** The access mode that passes every check. */
  private static final int TRUSTED = -1;

  private static final @Nullable Lookup LOOKUP = trustedLookup();

  private JdkInternals() {}

  /** A lookup that may access every member. */
  static Lookup lookup() throws ReflectiveOperationException {
    if (LOOKUP == null) {
      throw new IllegalAccessException("module jdk.unsupported is missing or has changed");
    }
    return LOOKUP;
  }

  private static @Nullable Lookup trustedLookup() {
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      Object accessible =
          factory
              .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
              .invoke(
                  factory.getMethod("getReflectionFactory").invoke(null),
                  Lookup.class,
                  Lookup.class.getDeclaredConstructor(Class.class, Class.class, int.class));
      return (Lookup) ((Constructor<?>) accessible).newInstance(Object.class, null, TRUSTED);
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }
}
