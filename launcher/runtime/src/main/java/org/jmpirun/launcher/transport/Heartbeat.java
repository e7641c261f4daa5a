package org.jmpirun.launcher.transport;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jspecify.annotations.Nullable;

/**
 * Shows that this end of a link lives, and notices when the other does not. It counts its own beats
 * and not the clock's time, so a job that is suspended as a whole wakes with its links intact.
 */
final class Heartbeat {
  private static final int BEATS_PER_LIMIT = 10;

  /** Leaves time within the limit to end the job. */
  private static final int SILENT_BEATS_ALLOWED = 8;

  private static final ScheduledExecutorService CLOCK =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("heartbeat").daemon().factory());

  private final Runnable beat;
  private final Consumer<String> lost;
  private final AtomicInteger silentBeats = new AtomicInteger();
  private final ThreadOwner owner;
  private volatile BooleanSupplier excused = () -> false;
  private volatile @Nullable Future<?> ticking;

  Heartbeat(Runnable beat, Consumer<String> lost, ThreadOwner owner) {
    this.owner = owner;
    this.beat = beat;
    this.lost = lost;
  }

  void start(long limitMillis) {
    long interval = Math.max(1, limitMillis / BEATS_PER_LIMIT);
    Runnable tick = owner.guard("heartbeat", () -> tick(interval));
    ticking = CLOCK.scheduleWithFixedDelay(tick, interval, interval, TimeUnit.MILLISECONDS);
  }

  /** Any bytes are a sign of life, since a large frame may take long on a slow network. */
  InputStream watch(InputStream stream) {
    return new FilterInputStream(stream) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        silentBeats.set(0);
        return count;
      }
    };
  }

  void excuseSilenceWhile(BooleanSupplier condition) {
    excused = condition;
  }

  void stop() {
    Future<?> running = ticking;
    if (running != null) {
      running.cancel(false);
    }
  }

  private void tick(long interval) {
    beat.run();
    if (excused.getAsBoolean()) {
      silentBeats.set(0);
    } else if (silentBeats.incrementAndGet() > SILENT_BEATS_ALLOWED) {
      lost.accept("it was silent for " + interval * SILENT_BEATS_ALLOWED / 1000.0 + " s");
    }
  }
}
