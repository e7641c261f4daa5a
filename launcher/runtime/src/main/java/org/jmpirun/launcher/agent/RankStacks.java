package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ProcessTree;
import org.jmpirun.launcher.protocol.AgentEvent.RankStack;

/** Finds out where this host's ranks are, asking all their JVMs at once. */
final class RankStacks {
  private RankStacks() {}

  /** The consumer is told of each file that a killed JVM would leave behind. */
  static List<RankStack> take(
      Map<RankId, Integer> pids, Consumer<Path> leftovers, ThreadOwner threads) {
    List<CompletableFuture<RankStack>> stacks = new ArrayList<>();
    pids.forEach(
        (rank, pid) ->
            stacks.add(
                CompletableFuture.supplyAsync(
                        () -> take(rank, pid, leftovers),
                        work -> threads.startThread("stack", work))
                    .completeOnTimeout(
                        none(rank, "its JVM does not answer"),
                        AttachedJvm.ANSWER_LIMIT.toMillis(),
                        TimeUnit.MILLISECONDS)));
    return stacks.stream().map(CompletableFuture::join).toList();
  }

  private static RankStack take(RankId rank, int pid, Consumer<Path> leftovers) {
    List<Integer> jvms = ProcessTree.from(pid).stream().filter(AttachedJvm::isJvm).toList();
    if (jvms.isEmpty()) {
      return none(rank, "not a Java program");
    }
    // Where a build tool starts the program, the innermost JVM is the rank.
    AttachedJvm jvm = new AttachedJvm(jvms.getLast());
    leftovers.accept(jvm.socket());
    try {
      List<String> frames = ThreadDump.mostTellingStack(jvm.dumpThreads());
      return frames.isEmpty()
          ? none(rank, "it runs no Java code")
          : new RankStack(rank, frames, "");
    } catch (IOException e) {
      return none(rank, IoFailures.reason(e));
    }
  }

  private static RankStack none(RankId rank, String why) {
    return new RankStack(rank, List.of(), why);
  }
}
