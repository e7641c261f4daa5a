package org.jmpirun.launcher.stacks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.ProcessTree;

/** Finds out where this host's ranks are, looking at all of them at once. */
public final class RankStacks {
  /** The copies of the main threads' stacks pass through the agent's memory. */
  private static final int STACK_BYTES_OF_HOST = 64 << 20;

  private static final int LEAST_STACK_BYTES = 512 << 10;

  private final Path folder;
  private final Consumer<Path> leftovers;
  private final ThreadOwner threads;

  /**
   * The consumer is told of each file that a killed JVM would leave behind.
   *
   * @param folder the job's own
   */
  public RankStacks(Path folder, Consumer<Path> leftovers, ThreadOwner threads) {
    this.folder = folder;
    this.leftovers = leftovers;
    this.threads = threads;
  }

  /** Whether the process or one of its descendants is a JVM. */
  public static boolean hasJvm(int pid) {
    return ProcessTree.from(pid).stream().anyMatch(AttachedJvm::isJvm);
  }

  /**
   * Returns at once. A look that fails, as on a host with no thread to spare, must not end a
   * healthy job, so the consumer then gets the reason in place of each stack.
   */
  public void take(Map<RankId, Integer> pids, Consumer<List<RankStack>> consumer) {
    Runnable look =
        () -> {
          List<RankStack> stacks;
          try {
            stacks = lookAt(pids);
          } catch (RuntimeException | OutOfMemoryError e) {
            stacks = failed(pids, e);
          }
          consumer.accept(stacks);
        };
    try {
      threads.startThread("stacks", look);
    } catch (OutOfMemoryError e) {
      consumer.accept(failed(pids, e));
    }
  }

  private static List<RankStack> failed(Map<RankId, Integer> pids, Throwable cause) {
    String why = Exhaustion.ofThread("the look at it", cause);
    return pids.keySet().stream().map(rank -> RankStack.none(rank, why)).toList();
  }

  private List<RankStack> lookAt(Map<RankId, Integer> pids) {
    int stackBytes = Math.max(LEAST_STACK_BYTES, STACK_BYTES_OF_HOST / Math.max(pids.size(), 1));
    List<CompletableFuture<RankStack>> finished = new ArrayList<>();
    List<CompletableFuture<NativeRank>> copied = new ArrayList<>();
    pids.forEach(
        (rank, pid) -> {
          List<Integer> tree = ProcessTree.from(pid);
          List<Integer> jvms = tree.stream().filter(AttachedJvm::isJvm).toList();
          if (jvms.isEmpty()) {
            int program = programAmong(tree);
            copied.add(
                onOwnThread(() -> copy(rank, program, stackBytes))
                    .thenApplyAsync(copy -> copy.withPythonFrames(program), this::start));
          } else {
            // Where a build tool starts the program, the innermost JVM is the rank.
            finished.add(ask(rank, new AttachedJvm(ProcFiles.of(jvms.getLast()))));
          }
        });
    List<RankStack> stacks = unwind(copied.stream().map(CompletableFuture::join).toList());
    finished.forEach(stack -> stacks.add(stack.join()));
    return stacks;
  }

  /** Behind wrappers, it is the outermost process that has loaded MPI, or else the innermost. */
  private static int programAmong(List<Integer> tree) {
    for (int pid : tree) {
      if (MemoryMap.parse(ProcFiles.of(pid).read("maps")).codeFiles().stream()
          .anyMatch(file -> file.name().startsWith("libmpi"))) {
        return pid;
      }
    }
    return tree.getLast();
  }

  private static NativeRank copy(RankId rank, int pid, int stackBytes) {
    try {
      return new NativeRank(rank, LiveSnapshots.take(pid, stackBytes), Map.of(), "");
    } catch (IOException e) {
      ProcessSnapshot nothing = new ProcessSnapshot(List.of(), List.of());
      return new NativeRank(rank, nothing, Map.of(), IoFailures.reason(e));
    }
  }

  private List<RankStack> unwind(List<NativeRank> all) {
    List<RankStack> stacks = new ArrayList<>();
    List<NativeRank> copied = new ArrayList<>();
    for (NativeRank rank : all) {
      if (rank.snapshot().threads().isEmpty()) {
        stacks.add(RankStack.none(rank.rank(), rank.note()));
      } else {
        copied.add(rank);
      }
    }
    Unwinder.Answer answer =
        Unwinder.unwind(copied.stream().map(NativeRank::snapshot).toList(), folder);
    for (int i = 0; i < copied.size(); i++) {
      stacks.add(copied.get(i).stack(answer.frames().get(i), answer.problem()));
    }
    return stacks;
  }

  private CompletableFuture<RankStack> ask(RankId rank, AttachedJvm jvm) {
    leftovers.accept(jvm.leftover());
    return onOwnThread(() -> stackOf(rank, jvm))
        .completeOnTimeout(
            RankStack.none(rank, "its JVM does not answer"),
            AttachedJvm.ANSWER_LIMIT.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private static RankStack stackOf(RankId rank, AttachedJvm jvm) {
    try {
      List<ThreadStack> shown = ThreadDump.tellingThreads(jvm.dumpThreads());
      return new RankStack(rank, shown, shown.isEmpty() ? "it runs no Java code" : "");
    } catch (IOException e) {
      return RankStack.none(rank, IoFailures.reason(e));
    }
  }

  private <T> CompletableFuture<T> onOwnThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, this::start);
  }

  private void start(Runnable work) {
    threads.startThread("stack", work);
  }
}
