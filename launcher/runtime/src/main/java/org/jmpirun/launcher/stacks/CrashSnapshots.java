package org.jmpirun.launcher.stacks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;

/**
 * Unwinds what {@link CrashLibrary} has left of ranks that died, on a thread of its own, so that no
 * exit is reported late. Ranks often die together, and those that wait are then done in one go.
 */
public final class CrashSnapshots {
  private static final int MOST_AT_ONCE = 64;

  private final Path folder;
  private final Consumer<List<RankStack>> consumer;
  private final ThreadOwner threads;
  private final Map<RankId, CrashFiles> waiting = new LinkedHashMap<>();
  private final List<Runnable> whenDone = new ArrayList<>();
  private boolean working;

  /**
   * The consumer is called on another thread.
   *
   * @param folder the job's own
   */
  public CrashSnapshots(Path folder, Consumer<List<RankStack>> consumer, ThreadOwner threads) {
    this.folder = folder;
    this.consumer = consumer;
    this.threads = threads;
  }

  /** Does nothing unless the rank has left a snapshot of this signal. */
  public synchronized void killed(RankId rank, int pid, int signal) {
    if (signal == 0) {
      return;
    }
    CrashFiles files = new CrashFiles(folder, pid, signal);
    if (files.exist()) {
      waiting.put(rank, files);
      if (!working) {
        working = true;
        threads.startThread("crashes", this::work);
      }
    }
  }

  /** Runs the action, on any thread, when the consumer has heard of every death so far. */
  public synchronized void whenReported(Runnable action) {
    if (working) {
      whenDone.add(action);
    } else {
      action.run();
    }
  }

  private void work() {
    for (Map<RankId, CrashFiles> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
      Map<RankId, ProcessSnapshot> snapshots = new LinkedHashMap<>();
      batch.forEach((rank, files) -> files.read().ifPresent(copy -> snapshots.put(rank, copy)));
      Unwinder.Answer answer = Unwinder.unwind(List.copyOf(snapshots.values()), folder);
      List<RankStack> stacks = new ArrayList<>();
      for (RankId rank : snapshots.keySet()) {
        NativeThread thread =
            new NativeThread(0, "", answer.frames().get(stacks.size()).getFirst());
        ThreadStack stack = new ThreadStack("", thread.shownAfterCrash());
        stacks.add(new RankStack(rank, List.of(stack), answer.problem()));
      }
      consumer.accept(stacks);
    }
  }

  private synchronized Map<RankId, CrashFiles> nextBatch() {
    Map<RankId, CrashFiles> batch = new LinkedHashMap<>();
    for (RankId rank : waiting.keySet().stream().limit(MOST_AT_ONCE).toList()) {
      batch.put(rank, waiting.remove(rank));
    }
    if (batch.isEmpty()) {
      working = false;
      whenDone.forEach(Runnable::run);
      whenDone.clear();
    }
    return batch;
  }
}
