package org.jmpirun.launcher.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class JvmTest {
  @TempDir Path folder;

  @Test
  void aWrapperThatHangsIsRefusedAndEndedWithItsChildren() throws Exception {
    Path wrapper = wrapper("sleep 600 & echo $! >\"$0.pid\"; wait");
    assertThatThrownBy(() -> Jvm.at(wrapper, Duration.ofSeconds(2)))
        .hasMessage(wrapper + " did not finish -version within 2 s. Name a JDK with --java.")
        .hasFieldOrPropertyWithValue("exitCode", 126);
    Path child = Path.of("/proc", Files.readString(folder.resolve("java.pid")).strip(), "cwd");
    while (Files.exists(child)) {
      Thread.sleep(10);
    }
  }

  @Test
  void aWrapperThatLeavesADaemonOnItsPipesIsNotWaitedFor() throws IOException {
    Path wrapper =
        wrapper("sleep 600 & echo $! >\"$0.pid\"; echo 'java version \"1.8.0_402\"' >&2");
    Jvm jvm = Jvm.at(wrapper, Duration.ofMinutes(10));
    long daemon = Long.parseLong(Files.readString(folder.resolve("java.pid")).strip());
    ProcessHandle.of(daemon).orElseThrow().destroy();
    assertThat(jvm).extracting(Jvm::version, Jvm::release).containsExactly("1.8.0_402", 8);
  }

  private Path wrapper(String script) throws IOException {
    Path file = Files.writeString(folder.resolve("java"), "#!/bin/sh\n" + script + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
