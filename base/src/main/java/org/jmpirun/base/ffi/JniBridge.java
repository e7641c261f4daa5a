package org.jmpirun.base.ffi;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;
import org.jmpirun.base.Installation;

/**
 * Calls through {@code recorder/trampoline/launcher.c}. The JDK's linker spends 60 ms on classes
 * that no start-up cache can hold, in the head and again in every agent.
 */
final class JniBridge implements Bridge {
  private static final List<ToIntFunction<long[]>> CALLBACKS = new CopyOnWriteArrayList<>();

  /** False where no C compiler built the library for this kind of CPU. Call it once. */
  @SuppressWarnings("restricted")
  static boolean load() {
    // Without the property, the library would come from whatever folder this JVM runs in.
    if (System.getProperty("jmpirun.home") == null) {
      return false;
    }
    try {
      System.load(Installation.current().nativeLibrary("trampoline").toString());
      link();
      return true;
    } catch (UnsatisfiedLinkError absent) {
      return false;
    }
  }

  @Override
  public long call(long function, long[] a) {
    return invoke(function, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
  }

  @Override
  public int errno() {
    return savedErrno();
  }

  @Override
  public synchronized long pointerTo(ToIntFunction<long[]> code) {
    long address = slotAddress(CALLBACKS.size());
    if (address == 0) {
      return new LinkerBridge().pointerTo(code);
    }
    CALLBACKS.add(code);
    return address;
  }

  private static native void link();

  @SuppressWarnings("checkstyle:ParameterNumber")
  private static native long invoke(
      long function, long a, long b, long c, long d, long e, long f, long g, long h);

  private static native int savedErrno();

  /** Is 0 past the library's last function. */
  private static native long slotAddress(int slot);

  @SuppressWarnings({"unused", "checkstyle:ParameterNumber"}) // C calls it.
  private static int calledBack(
      int slot, long a, long b, long c, long d, long e, long f, long g, long h) {
    return CALLBACKS.get(slot).applyAsInt(new long[] {a, b, c, d, e, f, g, h});
  }
}
