package org.jmpirun.launcher.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankStacksTest {
  private static final class NoThreadsLeft implements ThreadOwner {
    @Override
    public Thread startThread(String name, Runnable work) {
      throw new OutOfMemoryError("unable to create native thread");
    }

    @Override
    public void threadDied(String name, Throwable cause) {
      throw new AssertionError("the job would end", cause);
    }
  }

  @Test
  void aLookThatFailsSaysWhyAndLeavesTheJobAlone(@TempDir Path folder) {
    RankStacks stacks = new RankStacks(folder, _ -> {}, new NoThreadsLeft());
    assertThat(stacks.take(Map.of(new RankId(0, 3), Processes.ownPid())))
        .singleElement()
        .extracting(RankStack::note)
        .asString()
        .contains("Raise ulimit -u");
  }
}
