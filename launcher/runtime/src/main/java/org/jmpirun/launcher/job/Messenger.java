package org.jmpirun.launcher.job;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.posix.ffi.Descriptor;

/** Prints our own messages during a job. stderr may be blocked, so a thread of its own waits. */
final class Messenger {
  private final EventLoop loop = new EventLoop();
  private final BooleanSupplier withinLine;
  private boolean started;
  private boolean closed;

  /** The supplier says whether a rank has left stderr within a line. */
  Messenger(BooleanSupplier withinLine) {
    this.withinLine = withinLine;
  }

  void say(String message) {
    print("jmpirun: " + message + "\n");
  }

  void print(String text) {
    boolean needsLineEnd = !started && withinLine.getAsBoolean();
    loop.post(() -> write((needsLineEnd ? "\n" : "") + text));
    if (!started) {
      started = true;
      Threads.start("messenger", () -> loop.runUntil(() -> closed));
    }
  }

  /** Runs the action, on any thread, when all has been said. */
  void close(Runnable action) {
    if (!started) {
      action.run();
      return;
    }
    loop.post(
        () -> {
          closed = true;
          action.run();
        });
  }

  private static void write(String text) {
    byte[] bytes = RawText.encode(text);
    try {
      Descriptor.STDERR.writeAll(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
    } catch (IOException nobodyListens) {
      // The exit code still tells.
    }
  }
}
