package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.base.ffi.CMemory;

/**
 * Catches SIGQUIT, which HotSpot keeps from Java code and answers by printing its own threads.
 *
 * <p>An upcall is not safe in a signal handler, so the handler is the C library's {@code
 * eventfd_write}. The kernel passes it the signal's number, which it takes for a descriptor: each
 * SIGQUIT writes to descriptor 3, where we put an eventfd for as long as we listen.
 */
public final class QuitSignal implements AutoCloseable {
  private static final int SIGQUIT = 3;

  private static final int SA_SIGINFO = 4;
  private static final int SA_RESTART = 0x10000000;
  private static final int SIGACTION_BYTES = 152;
  private static final int FLAGS_OFFSET = 136;

  private final CMemory memory = new CMemory();
  private final long formerAction = memory.allocate(SIGACTION_BYTES);
  private final long arrivalCount = memory.allocate(Long.BYTES);
  private final Descriptor formerFile;
  private final Descriptor arrivals;
  private final Thread listener;
  private volatile boolean closed;

  /** False unless the JVM was started with descriptor 3 open, as our scripts do. */
  public static boolean canBeCaught() throws IOException {
    // Given the chance, HotSpot opens its classes there, and crashes without them.
    Path classes = Path.of(System.getProperty("java.home"), "lib", "modules");
    return !Files.isSameFile(Path.of("/proc/self/fd/" + SIGQUIT), classes);
  }

  /** The action runs on a thread of its own. */
  public QuitSignal(Runnable action, ThreadOwner threads) throws IOException {
    formerFile = new Descriptor(SIGQUIT).duplicate();
    arrivals = new Descriptor(Libc.checked("eventfd", 0, Libc.O_CLOEXEC));
    Libc.checked("dup3", arrivals.number(), SIGQUIT, Libc.O_CLOEXEC);
    long handler = memory.allocate(SIGACTION_BYTES);
    CMemory.view(handler, SIGACTION_BYTES)
        .putLong(0, Libc.function("eventfd_write").address())
        // With SA_SIGINFO the second argument, the value written, is a pointer and so never 0.
        .putInt(FLAGS_OFFSET, SA_SIGINFO | SA_RESTART);
    Libc.checked("sigaction", SIGQUIT, handler, formerAction);
    listener = threads.startThread("quit-signal", () -> listen(action));
  }

  private void listen(Runnable action) {
    while (!closed) {
      if (Libc.call("eventfd_read", arrivals.number(), arrivalCount) == 0 && !closed) {
        action.run();
      }
    }
  }

  @Override
  public void close() {
    Libc.call("sigaction", SIGQUIT, formerAction, 0);
    Libc.call("dup3", formerFile.number(), SIGQUIT, Libc.O_CLOEXEC);
    closed = true;
    Libc.call("eventfd_write", arrivals.number(), 1);
    Threads.join(listener);
    formerFile.close();
    arrivals.close();
    memory.close();
  }
}
