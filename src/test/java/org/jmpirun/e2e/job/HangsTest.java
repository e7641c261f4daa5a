package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Yielding.yielding;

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

@Alone
class HangsTest {
  private static final String IN_RECV = " in Comm.recv from Deadlock.step";
  private static final String IN_ALL_REDUCE = " in Comm.allReduce from Deadlock.step";

  private final LocalJob job;

  HangsTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  @Test
  void aDeadlockInJavaIsExplained() {
    Result result =
        yielding(job.jmpirun("-n", 3, "--hang-timeout", "1s", Project.program(Deadlock.class)))
            .run();
    assertThat(result.exited(124).err())
        .contains("ranks 0-1 wait in MPI_Allreduce for rank 2 to join on MPI_COMM_WORLD\n")
        .contains("rank 2 waits in MPI_Recv for rank 0 to send with tag 0 on MPI_COMM_WORLD\n")
        .contains("jmpirun: ranks 0-1" + IN_ALL_REDUCE + "; rank 2" + IN_RECV + "\n")
        .contains(", thread \"main\":\n", "org.jmpirun.e2e.job.Deadlock.main(Deadlock.java:");
    assertThat(result.lines()).containsOnly("up");
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  @WholeRunOnly
  void aJobWithOneBusyThreadIsSlowAndNotHung() {
    yielding(job.jmpirun("-n", 2, "--hang-timeout", "1s", Project.program(BusyWithListener.class)))
        .run()
        .succeeded();
  }

  @Test
  @WholeRunOnly
  void theTimeLimitShowsJavaAndNativeRanksAtOnce() {
    List<Object> java = List.of("-n", 2, Project.program(Deadlock.class));
    Result result =
        yielding(job.jmpirun("--timeout", "10s", java, ":", "-n", 1, "sleep", 600)).run();
    assertThat(result.exited(124).err())
        .contains("jmpirun: ranks 0-1 in MPI.Init from Deadlock.main; rank 2 in ", "sleep")
        .endsWith("time limit of 10 s. --timeout sets the limit.\n");
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  void sigquitShowsAJvmUnderAWrapperAgainAndAgainAndTheJobGoesOn() {
    String wrapper =
        Project.JAVA + " " + String.join(" ", Project.program(Deadlock.class)) + "; true";
    String line = "jmpirun: rank 0" + IN_ALL_REDUCE + "; rank 1" + IN_RECV;
    try (Running running = yielding(job.ranks(2, wrapper)).start()) {
      running.until("both ranks", () -> running.out().equals("up\nup\n"));
      for (int shown : List.of(1, 2)) {
        running.until(
            "the stacks",
            () -> askForStacks(running).lines().filter(line::equals).count() >= shown);
      }
      running.signal("TERM");
      assertThat(running.await().exited(143).out()).isEqualTo("up\nup\n");
    }
  }

  @Test
  void sigquitHarmsNoRankThatDoesNotCatchIt() {
    List<String> catcher = Project.program(SignalCatcher.class);
    Command command =
        job.jmpirun(
            List.of("-n", 1, "sh", "-c", "echo up; exec sleep 600", ":"),
            List.of("-n", 1, "java", "-XX:+DisableAttachMechanism", catcher, "USR1"));
    try (Running running = command.start()) {
      running.until("both ranks", () -> running.out().equals("up\nup\n"));
      assertThat(askForStacks(running))
          .contains("jmpirun: rank 0 in ", "sleep", "; no stack for rank 1 (", "attach");
      running.signal("TERM");
      assertThat(running.await().exited(143).out()).isEqualTo("up\nup\n");
    }
  }

  private static String askForStacks(Running running) {
    int before = running.err().length();
    running.signal("QUIT");
    running.until(
        "an answer", () -> running.err().length() > before && running.err().endsWith("\n"));
    return running.err();
  }
}
