package org.jmpirun.launcher.posix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Spawner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ChildProcessesTest {
  private static final int KILLED = 9;

  private final CompletableFuture<Throwable> death = new CompletableFuture<>();
  private final ChildProcesses attempt = new ChildProcesses((_, cause) -> death.complete(cause));
  private final ChildProcesses other = new ChildProcesses((_, cause) -> death.complete(cause));

  @AfterEach
  void endAll() {
    attempt.killAll();
    attempt.release();
    other.killAll();
    assertThat(death).isNotDone();
  }

  @Test
  void anOwnerKillsItsChildrenAndTheirOrphansButNobodyElses(@TempDir Path folder) throws Exception {
    attempt.adoptOrphans();
    CompletableFuture<Integer> rank = run(attempt, "exec sleep 600", folder);
    CompletableFuture<Integer> keeper = run(other, "exec sleep 600", folder);
    assertThat(run(attempt, "setsid sleep 600 & echo $! >orphan", folder).get()).isZero();
    Process helper = new ProcessBuilder("sh", "-c", "read -r line; exit 7").start();

    attempt.killAll();

    assertThat(rank.get()).isEqualTo(KILLED);
    assertThat(Path.of("/proc", Files.readString(folder.resolve("orphan")).strip())).doesNotExist();
    assertThat(keeper).isNotDone();
    helper.getOutputStream().close();
    assertThat(helper.waitFor()).isEqualTo(7);
  }

  @Test
  void anOrphanThatEndsByItselfIsReaped(@TempDir Path folder) throws Exception {
    attempt.adoptOrphans();
    String script = "mkfifo gate; cat gate & echo $! >orphan";
    assertThat(run(attempt, script, folder).get()).isZero();
    assertThat(attempt.isEmpty()).isFalse();

    Files.writeString(folder.resolve("gate"), "");
    attempt.awaitAll();

    assertThat(Path.of("/proc", Files.readString(folder.resolve("orphan")).strip())).doesNotExist();
  }

  private static CompletableFuture<Integer> run(ChildProcesses owner, String script, Path folder)
      throws IOException {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    try (Descriptor nothing = Descriptor.nullDevice()) {
      owner.spawn(
          new Spawner.Command(
              "/bin/sh",
              List.of("sh", "-c", script),
              System.getenv(),
              folder.toString(),
              List.of(),
              List.of(nothing, nothing, nothing),
              false),
          status::complete);
    }
    return status;
  }
}
