package mpi.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * A C function pointer that runs Java code. It takes up to four pointers and returns nothing, as
 * MPI's user functions and error handlers do.
 */
@SuppressWarnings("restricted")
public final class Callback implements AutoCloseable {
  private final Arena arena = Arena.ofShared();
  private final long address;

  /** The Java side. An exception that leaves it ends the JVM. */
  public interface Target {
    void run(long first, long second, long third, long fourth);
  }

  public Callback(Target target) {
    FunctionDescriptor shape =
        FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    try {
      MethodHandle run =
          MethodHandles.lookup().findVirtual(Target.class, "run", shape.toMethodType());
      address = Linker.nativeLinker().upcallStub(run.bindTo(target), shape, arena).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** A function pointer that lasts as long as the process. The first costs no time to link. */
  public static long permanent(Target target) {
    long address = Trampoline.takeCallback(target);
    return address != 0 ? address : new Callback(target).address();
  }

  public long address() {
    return address;
  }

  @Override
  public void close() {
    arena.close();
  }
}
