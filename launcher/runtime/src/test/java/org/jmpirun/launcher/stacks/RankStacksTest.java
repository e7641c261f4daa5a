package org.jmpirun.launcher.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RankStacksTest {
  /** Runs the first so many on the calling thread. */
  private record FewThreads(AtomicInteger left) implements ThreadOwner {
    @Override
    public Thread startThread(String name, Runnable work) {
      if (left.getAndDecrement() <= 0) {
        throw new OutOfMemoryError("unable to create native thread");
      }
      work.run();
      return Thread.currentThread();
    }

    @Override
    public void threadDied(String name, Throwable cause) {
      throw new AssertionError("the job would end", cause);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aLookThatFailsSaysWhyAndLeavesTheJobAlone(int threads, @TempDir Path folder) {
    List<RankStack> stacks = new ArrayList<>();
    new RankStacks(folder, _ -> {}, new FewThreads(new AtomicInteger(threads)))
        .take(Map.of(new RankId(0, 3), Processes.ownPid()), stacks::addAll);
    assertThat(stacks)
        .singleElement()
        .extracting(RankStack::note)
        .asString()
        .contains("Raise ulimit -u");
  }
}
