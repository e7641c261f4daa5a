package org.jmpirun.launcher.bootstrap;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.ThreadOwner;

/** Work that nobody waits for, and that never keeps the JVM alive. */
public final class Background {
  private Background() {}

  /** Runs the action on the JDK's timer thread, so it must be brief. */
  public static void after(Duration delay, ThreadOwner owner, Runnable action) {
    CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
        .execute(owner.guard("bootstrap timer", action));
  }

  public static void discard(Closeable connection) {
    try {
      connection.close();
    } catch (IOException alreadyBroken) {
      // Nothing more was to pass through it.
    }
  }
}
