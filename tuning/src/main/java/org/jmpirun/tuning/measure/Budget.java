package org.jmpirun.tuning.measure;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The time that measuring may take, counted in jobs of the average length so far. */
public final class Budget {
  private final LongSupplier nanoTime;
  private final long start;
  private final long nanos;
  private final AtomicBoolean interrupted;
  private long nanosInJobs;
  private int jobs;

  public Budget(Duration length, LongSupplier nanoTime) {
    this(length, nanoTime, new AtomicBoolean());
  }

  private Budget(Duration length, LongSupplier nanoTime, AtomicBoolean interrupted) {
    this.interrupted = interrupted;
    this.nanoTime = nanoTime;
    start = nanoTime.getAsLong();
    nanos = TimeUnit.NANOSECONDS.convert(length);
  }

  /** Some of what is left, for jobs of another length. An interrupt ends both budgets. */
  public Budget part(Duration length) {
    return new Budget(length, nanoTime, interrupted);
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, nanos - elapsed().toNanos()));
  }

  /** Runs a job. Failures are no guide to how long the next will take. */
  public Outcome spendOn(Supplier<Outcome> job) {
    long before = nanoTime.getAsLong();
    Outcome outcome = job.get();
    if (outcome instanceof Outcome.Timings) {
      nanosInJobs += nanoTime.getAsLong() - before;
      jobs++;
    }
    return outcome;
  }

  /** How many more jobs fit; before the first, any number. */
  public long jobsLeft() {
    long left = nanos - elapsed().toNanos();
    if (isInterrupted() || (jobs > 0 && left <= 0)) {
      return 0;
    }
    return jobs == 0 ? Integer.MAX_VALUE : left / Math.max(1, nanosInJobs / jobs);
  }

  public Duration elapsed() {
    return Duration.ofNanos(nanoTime.getAsLong() - start);
  }

  /** Ends the budget now. Any thread may call this. */
  public void interrupt() {
    interrupted.set(true);
  }

  public boolean isInterrupted() {
    return interrupted.get();
  }
}
