package org.jmpirun.launcher.bootstrap;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Work that nobody waits for, and that never keeps the JVM alive. */
public final class Background {
  private Background() {}

  /** The action must be brief. */
  public static void after(Duration delay, Runnable action) {
    CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
        .execute(action);
  }

  public static void discard(Closeable connection) {
    try {
      connection.close();
    } catch (IOException alreadyBroken) {
      // Nothing more was to pass through it.
    }
  }
}
