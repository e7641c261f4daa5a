package mpi.ffi;

import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.MemorySegment.Scope;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Holds an {@link Arena} open while MPI has an address in it, as the JDK does during its own input
 * and output: meanwhile {@code close()} throws and frees nothing.
 */
public final class Arenas {
  private Arenas() {}

  /** The segment's scope, or null if no program can close it. */
  public static @Nullable Scope closeableScope(MemorySegment segment) {
    Class<?> kind = segment.scope().getClass();
    return kind == Unending.BUFFER || kind == Unending.GLOBAL || kind == Unending.AUTOMATIC
        ? null
        : segment.scope();
  }

  /** Keeps the scope's arena open until {@link #release}. */
  public static void hold(Scope scope) {
    DirectBuffers.requireAlive(scope);
    run(Sessions.ACQUIRE, scope);
  }

  /** Ends one {@link #hold}, on any thread. */
  public static void release(Scope scope) {
    run(Sessions.RELEASE, scope);
  }

  private static void run(@Nullable MethodHandle step, Scope scope) {
    if (step == null) {
      throw new UnsupportedOperationException(
          "this JVM cannot hold an arena open while MPI uses it: start it with --add-modules"
              + " jdk.unsupported, or allocate from Arena.ofAuto()");
    }
    try {
      step.invokeExact(scope);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The classes of scope whose memory lasts for as long as it is reachable. */
  private static final class Unending {
    static final Class<?> BUFFER =
        MemorySegment.ofBuffer(ByteBuffer.allocateDirect(0)).scope().getClass();
    static final Class<?> GLOBAL = Arena.global().scope().getClass();
    static final Class<?> AUTOMATIC = Arena.ofAuto().scope().getClass();
  }

  /** Linked only by programs that give MPI an arena's memory. */
  private static final class Sessions {
    static final @Nullable MethodHandle ACQUIRE = find("acquire0");
    static final @Nullable MethodHandle RELEASE = find("release0");

    private static @Nullable MethodHandle find(String name) {
      try {
        Class<?> session = Class.forName("jdk.internal.foreign.MemorySessionImpl");
        return JdkInternals.lookupIn(session)
            .findVirtual(session, name, methodType(void.class))
            .asType(methodType(void.class, Scope.class));
      } catch (ReflectiveOperationException absent) {
        return null;
      }
    }
  }
}
