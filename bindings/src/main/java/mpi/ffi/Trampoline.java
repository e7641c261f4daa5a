package mpi.ffi;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes a program's first native calls and accesses to memory through JNI, by the library in {@code
 * recorder/trampoline}. For its first ones the JDK's linker spins classes that no start-up cache
 * can hold, which a short job is spared. Later ones are up to 20 ns quicker through that linker.
 */
final class Trampoline {
  /** False where the jar is used alone, or was built without a C compiler. */
  static final boolean LOADED = load();

  /** Starting and ending MPI take under 1,000. Threads race for them harmlessly. */
  private static int turnsLeft = LOADED ? 3000 : 0;

  private static volatile Callback.@Nullable Target target;

  private Trampoline() {}

  /** The address of a symbol of the process, or 0. */
  static native long find(String name);

  @SuppressWarnings("checkstyle:ParameterNumber")
  static native long call(
      long function,
      long a,
      long b,
      long c,
      long d,
      long e,
      long f,
      long g,
      long h,
      long i,
      long j,
      long k,
      long l,
      long m);

  static native double callForDouble(long function);

  /** Whether one more call or access to memory should go through JNI. */
  static boolean takesTurn() {
    return turnsLeft > 0 && turnsLeft-- > 0;
  }

  static native long read(long address, int bytes);

  static native void write(long address, int bytes, long value);

  /** Copies between an array of primitives, from an offset in bytes, and native memory. */
  static native void copy(Object array, long offset, long address, int bytes, boolean toArray);

  /** Gives the library's one function pointer to a target, or returns 0 if there is none left. */
  static synchronized long takeCallback(Callback.Target taker) {
    if (!LOADED || target != null) {
      return 0;
    }
    target = taker;
    return linkCallback();
  }

  private static native long linkCallback();

  @SuppressWarnings("unused") // C calls it.
  private static void calledBack(long first, long second, long third, long fourth) {
    Objects.requireNonNull(target).run(first, second, third, fourth);
  }

  @SuppressWarnings("restricted")
  private static boolean load() {
    CodeSource source = Trampoline.class.getProtectionDomain().getCodeSource();
    // Beside a copy of the jar, such as in /tmp, anybody could have put a library.
    if (source == null || !source.getLocation().getPath().endsWith("/lib/jmpirun-bindings.jar")) {
      return false;
    }
    try {
      Path jar = Path.of(source.getLocation().toURI());
      System.load(
          jar.resolveSibling("libjmpirun-trampoline-" + CpuArchitecture.NAME + ".so").toString());
      return true;
    } catch (URISyntaxException | UnsatisfiedLinkError absent) {
      return false;
    }
  }
}
