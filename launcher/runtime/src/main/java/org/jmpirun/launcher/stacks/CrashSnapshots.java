package org.jmpirun.launcher.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.stacks.ProcessSnapshot.ThreadSnapshot;

/**
 * Unwinds what {@link CrashLibrary} has left of ranks that died, on a thread of its own, so that no
 * exit is reported late. Ranks often die together, and those that wait are then done in one go.
 */
public final class CrashSnapshots {
  private static final int HEADER_BYTES = 34 * Long.BYTES;
  private static final int MOST_AT_ONCE = 64;

  private final Path folder;
  private final Consumer<List<RankStack>> consumer;
  private final ThreadOwner threads;
  private final Map<RankId, String> waiting = new LinkedHashMap<>();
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
    String name = "crash-" + pid + "-" + signal;
    if (signal != 0 && Files.exists(folder.resolve(name + ".stack"))) {
      waiting.put(rank, name);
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
    for (Map<RankId, String> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
      Map<RankId, ProcessSnapshot> snapshots = new LinkedHashMap<>();
      batch.forEach((rank, name) -> read(name).ifPresent(copy -> snapshots.put(rank, copy)));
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

  private synchronized Map<RankId, String> nextBatch() {
    Map<RankId, String> batch = new LinkedHashMap<>();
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

  /** Empty where the files were cut short, as by a full disk. */
  private Optional<ProcessSnapshot> read(String name) {
    try {
      byte[] bytes = Files.readAllBytes(folder.resolve(name + ".stack"));
      String map = new String(Files.readAllBytes(folder.resolve(name + ".maps")), UTF_8);
      return bytes.length < HEADER_BYTES
          ? Optional.empty()
          : Optional.of(
              new ProcessSnapshot(MemoryMap.parse(map).codeFiles(), List.of(threadIn(bytes))));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The file starts with the C file's {@code struct header}. */
  private static ThreadSnapshot threadIn(byte[] bytes) {
    ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    long stackStart = header.getLong();
    long programCounter = header.getLong();
    List<Long> values = new ArrayList<>();
    while (values.size() < Registers.COUNT) {
      values.add(header.getLong());
    }
    byte[] stack = Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length);
    return new ThreadSnapshot(0, "", new Registers(values, programCounter), stackStart, stack);
  }
}
