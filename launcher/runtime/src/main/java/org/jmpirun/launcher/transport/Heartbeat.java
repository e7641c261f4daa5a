package org.jmpirun.launcher.transport;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jmpirun.base.ThreadOwner;
import org.jspecify.annotations.Nullable;

/**
 * Shows that this end of a link lives, and notices when the other does not. It counts its own beats
 * and not the clock's time, so neither a step of the clock nor a pause of this process counts
 * against the other end.
 */
final class Heartbeat {
  /** Called under the heartbeat's lock, which keeps the calls in order. */
  interface Listener {
    void beat();

    /** At each beat by which the other end has been heard since the one before. */
    void inTouch();

    void fellSilent(Duration silence);

    /** Follows {@link #fellSilent}. */
    void cameBack();

    void timedOut(Duration limit);
  }

  private static final int LEAST_BEATS_PER_LIMIT = 30;
  private static final long LONGEST_INTERVAL_MILLIS = 5_000;
  private static final long NOTICE_MILLIS = 30_000;
  private static final ScheduledExecutorService CLOCK =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("heartbeat").daemon().factory());

  private final Listener listener;
  private long limitMillis;
  private long intervalMillis;
  private BooleanSupplier excused = () -> false;
  private long extraMillis;
  private long silentBeats;
  private boolean silenceReported;
  private volatile long heardNanos = System.nanoTime();
  private volatile @Nullable Future<?> ticking;

  Heartbeat(Listener listener) {
    this.listener = listener;
  }

  synchronized void setLimit(long limitMillis) {
    this.limitMillis = limitMillis;
    intervalMillis = Math.clamp(limitMillis / LEAST_BEATS_PER_LIMIT, 1, LONGEST_INTERVAL_MILLIS);
  }

  /** Gives up only after the other end has, whose last bytes may have come a beat apart. */
  synchronized void outlastOtherEnd() {
    extraMillis = 2 * intervalMillis;
  }

  synchronized void start(ThreadOwner owner) {
    ticking =
        CLOCK.scheduleWithFixedDelay(
            owner.guard("heartbeat", this::tick),
            intervalMillis,
            intervalMillis,
            TimeUnit.MILLISECONDS);
  }

  /** Any bytes are a sign of life, since a large frame may take long on a slow network. */
  InputStream watch(InputStream stream) {
    return new FilterInputStream(stream) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count > 0) {
          heardNanos = System.nanoTime();
          heard();
        }
        return count;
      }
    };
  }

  synchronized void excuseSilenceWhile(BooleanSupplier condition) {
    excused = condition;
  }

  Duration silence() {
    return Duration.ofNanos(System.nanoTime() - heardNanos);
  }

  synchronized Duration interval() {
    return Duration.ofMillis(intervalMillis);
  }

  synchronized Duration limit() {
    return Duration.ofMillis(limitMillis);
  }

  void stop() {
    Future<?> running = ticking;
    if (running != null) {
      running.cancel(false);
    }
  }

  /** The notice comes no sooner than its time, and the loss no later than the limit. */
  synchronized void tick() {
    listener.beat();
    if (excused.getAsBoolean()) {
      heard();
      return;
    }
    if (silentBeats == 0) {
      listener.inTouch();
    }
    // The last bytes came at some time within the interval before the first silent beat.
    long leastSilence = silentBeats++ * intervalMillis;
    long noticeMillis = Math.min(NOTICE_MILLIS, limitMillis / 2);
    if (leastSilence + 2 * intervalMillis > limitMillis + extraMillis) {
      listener.timedOut(Duration.ofMillis(limitMillis));
    } else if (leastSilence >= noticeMillis && !silenceReported) {
      silenceReported = true;
      listener.fellSilent(Duration.ofMillis(noticeMillis));
    }
  }

  synchronized void heard() {
    silentBeats = 0;
    if (silenceReported) {
      silenceReported = false;
      listener.cameBack();
    }
  }
}
