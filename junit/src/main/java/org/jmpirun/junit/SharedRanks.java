package org.jmpirun.junit;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The ranks that tests of one size take turns on. JUnit closes it after the last test. */
@SuppressWarnings("deprecation") // JUnit closes an AutoCloseable only from 5.13 on.
final class SharedRanks implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private final int size;
  private @Nullable RankJob job;

  private SharedRanks(int size) {
    this.size = size;
  }

  static SharedRanks of(ExtensionContext context, int size) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.create(SharedRanks.class))
        .getOrComputeIfAbsent(size, SharedRanks::new, SharedRanks.class);
  }

  /** Throws what fails or aborts the test. After a failure nobody knows what state MPI is in. */
  synchronized void run(ExtensionContext context, String testId, Duration timeout)
      throws IOException, InterruptedException {
    RankJob used = job != null && job.isAlive() ? job : null;
    if (used == null) {
      close();
      used = RankJob.start(new JobCommand(context, size));
    }
    job = null;
    TestRun run = new TestRun(used, timeout, context.getRequiredTestClass());
    try {
      run.perform(testId);
      job = used;
    } finally {
      if (job == null) {
        used.kill();
      }
    }
    run.throwIfAborted();
  }

  @Override
  public synchronized void close() {
    if (job != null) {
      job.stop();
      job = null;
    }
  }
}
