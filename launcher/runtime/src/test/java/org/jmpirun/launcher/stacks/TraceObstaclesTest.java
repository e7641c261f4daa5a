package org.jmpirun.launcher.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.posix.ProcFiles;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saved files stand in for kernels with these settings. */
class TraceObstaclesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proc/sys/kernel/yama/ptrace_scope   | 2            | kernel.yama.ptrace_scope is 2
          proc/sys/kernel/yama/ptrace_scope   | 3            | is 3, which forbids tracing; an administrator can set it to 1 for the next boot
          proc/sys/kernel/yama/ptrace_scope   | 1            | a security module
          sys/fs/selinux/booleans/deny_ptrace | 1 1          | deny_ptrace
          proc/7/maps                         | ''           | set-user-ID
          proc/7/status                       | TracerPid: 9 | gdb already traces it
          proc/7/status                       | Seccomp: 2   | --cap-add SYS_PTRACE
          """)
  void theSettingThatForbidsTracingIsNamed(
      String file, String text, String expected, @TempDir Path root) throws IOException {
    write(root.resolve("proc/7/maps"), "1000-2000 r-xp 0 0:0 0");
    write(root.resolve("proc/9/comm"), "gdb");
    write(root.resolve(file), text);
    write(root.resolve("proc/7/status"), "\nState:\tR (running)", StandardOpenOption.APPEND);
    assertThat(TraceObstacles.whyRefused(new ProcFiles(new Sysroot(root), 7))).contains(expected);
  }

  private static void write(Path file, String text) throws IOException {
    write(file, text, StandardOpenOption.TRUNCATE_EXISTING);
  }

  private static void write(Path file, String text, StandardOpenOption how) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text, StandardOpenOption.CREATE, how);
  }
}
