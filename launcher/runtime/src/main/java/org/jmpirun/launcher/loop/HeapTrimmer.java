package org.jmpirun.launcher.loop;

/**
 * Messages that wait in a queue outlive the young generation. Java 25's serial collector lets the
 * old one grow to a quarter of the host's memory before it looks there, so this asks it sooner.
 */
final class HeapTrimmer {
  private static final long LEAST_GROWTH = 24 << 20;

  private static volatile long limit = LEAST_GROWTH;

  private HeapTrimmer() {}

  /** The limit rises with what is live, so the collections' cost is in proportion to the work. */
  static void collectIfGrown() {
    if (usedBytes() > limit) {
      System.gc();
      long live = usedBytes();
      limit = live + Math.max(LEAST_GROWTH, live / 2);
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
