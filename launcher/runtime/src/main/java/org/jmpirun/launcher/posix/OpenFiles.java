package org.jmpirun.launcher.posix;

import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;

/**
 * Checks {@code ulimit -n} ahead of need. A process that runs out of files can't load the classes
 * that would clean up, and libpmix then stops accepting ranks, which hang.
 */
public final class OpenFiles {
  /** What a JVM of ours holds once it has opened every jar. */
  private static final int USUALLY_OPEN = 40;

  /** For the wire-up's servers, and for what is open only for a moment. */
  private static final int WORKING_ROOM = 24;

  /** One file in this many is kept for ranks' output files. */
  private static final int OUTPUT_SHARE = 64;

  private static final String LIMIT_NAME = "Max open files";

  private OpenFiles() {}

  /**
   * Makes sure that so many more can be open.
   *
   * @param purpose such as "32 ranks"
   * @throws Refusal that gives the limit needed
   */
  public static void require(int files, String purpose) {
    int open = Math.max(USUALLY_OPEN, Sysroot.LIVE.list("proc/self/fd").size());
    long needed =
        Math.ceilDiv((long) (open + WORKING_ROOM + files) * OUTPUT_SHARE, OUTPUT_SHARE - 1);
    long limit = limit();
    if (limit < needed) {
      throw Refusal.cannotLaunch(
          "ulimit -n allows %d open files, and jmpirun needs %d for %s. Raise the hard limit (ulimit -Hn)."
              .formatted(limit, needed, purpose));
    }
  }

  /** How many of the ranks' output files may be open at once. */
  public static long forOutput() {
    return Math.max(1, limit() / OUTPUT_SHARE);
  }

  /** The JVM has raised the soft limit to the hard one. Linux allows neither to be unlimited. */
  private static long limit() {
    String limits = Sysroot.LIVE.read("proc/self/limits").orElseThrow();
    String values = limits.substring(limits.indexOf(LIMIT_NAME) + LIMIT_NAME.length()).strip();
    return Long.parseLong(values.substring(0, values.indexOf(' ')));
  }
}
