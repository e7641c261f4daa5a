package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Alone
class SignalsTest {
  /** A shell runs a trap only between commands, so it waits in a way that signals interrupt. */
  private static final String IDLE = "echo up; while :; do sleep 600 & wait $!; done";

  private final LocalJob job;

  SignalsTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143", "HUP, 129"})
  void ranksGetTheSignalAndTheExitCodeTellsOfIt(String signal, int code) {
    try (Running running =
        start(job.ranks(2, "trap 'echo caught; exit 0' " + signal + "; " + IDLE))) {
      running.signal(signal);
      Result result = running.await().refused(code, "(SIG" + signal + ")");
      assertThat(result.lines()).containsExactly("up", "up", "caught", "caught");
      assertThat(job.leftovers()).isEmpty();
    }
  }

  @Test
  void ranksThatIgnoreCtrlCAreKilled() {
    try (Running running = start(job.ranks(2, "trap '' INT; " + IDLE))) {
      running.signal("INT");
      running.await().exited(130);
      assertThat(job.leftovers()).isEmpty();
    }
  }

  @Test
  void sigtermEndsAJobWhoseStdoutAndStderrAreBlocked(@TempDir Path folder) {
    String script =
        "mkfifo pipe; exec 4<>pipe; dd if=/dev/zero of=pipe oflag=nonblock 2>/dev/null;"
            + " exec jmpirun -n 2 sh -c 'echo up; : >full; yes' >pipe 2>&1";
    try (Running running = job.shell(script).in(folder).start()) {
      running.until("more output than the pipe holds", folder.resolve("full").toFile()::exists);
      running.signal("TERM");
      running.await().exited(143);
      assertThat(job.leftovers()).isEmpty();
    }
  }

  @Test
  @WholeRunOnly
  void theTimeLimitEndsAJobWhoseReportIsBlocked(@TempDir Path folder) {
    String script =
        "mkfifo pipe; exec 4<>pipe; dd if=/dev/zero of=pipe oflag=nonblock 2>/dev/null;"
            + " exec jmpirun --debug 1 --timeout 2s -n 1 sleep 60 >pipe";
    job.shell(script).in(folder).run().exited(124);
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  void aReaderThatLeavesEndsTheJobQuietly() {
    Result result = job.shell("set -o pipefail; jmpirun -n 2 yes | head -1").run().exited(141);
    assertThat(result.out()).isEqualTo("y\n");
    assertThat(result.err()).isEmpty();
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  void userSignalsReachTheRanksAndEndNothing() {
    try (Running running = start(job.ranks(2, "trap 'echo 1' USR1; trap 'echo 2' USR2; " + IDLE))) {
      running.signal("USR1");
      running.until("USR1", () -> running.out().endsWith("1\n1\n"));
      running.signal("USR2");
      running.until("USR2", () -> running.out().endsWith("2\n2\n"));
      assertThat(running.process().isAlive()).isTrue();
    }
  }

  /** These are the ones that Open MPI 5's mpirun passes on. */
  @Test
  void soDoTheOtherSignalsThatMeanNothingToALauncher() {
    List<String> signals =
        List.of("ABRT", "ALRM", "URG", "XCPU", "XFSZ", "VTALRM", "PROF", "PWR", "SYS");
    String traps =
        "ulimit -c 0; for s in " + String.join(" ", signals) + "; do trap \"echo $s\" $s; done; ";
    try (Running running = start(job.ranks(2, traps + IDLE))) {
      for (String signal : signals) {
        running.signal(signal);
        running.until(signal, () -> running.out().endsWith(signal + "\n" + signal + "\n"));
      }
      running.signal("TERM");
      running.await().exited(143);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"USR1", "USR2"})
  void userSignalsReachAJavaRanksHandler(String signal) {
    try (Running running =
        start(job.jmpirun("-n", 2, Project.program(SignalCatcher.class), signal))) {
      running.signal(signal);
      assertThat(running.await().succeeded().lines()).containsExactly("up", "up", signal, signal);
    }
  }

  @Test
  void ctrlZStopsTheHeadAndTheRanksUntilTheyAreResumed() {
    try (Running running = job.ranks(2, "echo $$; exec sleep 600").start()) {
      running.until("both ranks", () -> running.out().lines().count() == 2);
      List<Long> pids =
          (running.out() + running.process().pid()).lines().map(Long::valueOf).toList();
      running.signal("TSTP");
      running.until("all to stop", () -> pids.stream().allMatch(LocalJob::isStopped));
      running.signal("CONT");
      running.until("all to go on", () -> pids.stream().noneMatch(LocalJob::isStopped));
      running.signal("TERM");
      running.await().exited(143);
    }
  }

  @Test
  void ranksStartWithNoSignalBlockedOrIgnored() {
    String script = "trap '' HUP PIPE; jmpirun -n 1 grep -E 'Sig(Blk|Ign)' /proc/self/status";
    // glibc keeps two real-time signals to itself; the last seven digits are the ordinary ones.
    assertThat(job.shell(script).run().succeeded().lines())
        .hasSize(2)
        .allMatch(line -> line.endsWith("0000000"));
  }

  private static Running start(Command twoRanks) {
    // Whoever runs the tests may have these ignored, as a shell does for a job in the background.
    Running running = twoRanks.under("env", "--default-signal=INT,HUP").start();
    running.until("both ranks", () -> running.out().equals("up\nup\n"));
    return running;
  }
}
