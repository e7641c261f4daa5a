package org.jmpirun.launcher.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ThreadDumpTest {
  private static final String DAEMON =
      """
      "Finalizer" #14 [21] daemon prio=8 os_prio=0 cpu=0.1ms in Object.wait()
      \tat java.lang.Object.wait0(java.base@25/Native Method)

      """;
  private static final String MAIN =
      """
      "main" #3 [12] prio=5 os_prio=0 cpu=90ms in Object.wait()
         java.lang.Thread.State: WAITING (on object monitor)
      \tat java.lang.Object.wait0(java.base@25/Native Method)
      \tat java.lang.Thread.join(java.base@25/Thread.java:1887)
      \t- locked <0x0000000080012345> (a java.lang.Thread)
      \tat app.Main.main(Main.java:9)

      """;
  private static final String IN_MPI =
      """
      "a "quoted" listener" #30 [40] daemon prio=5 os_prio=0 cpu=900ms runnable
      \tat mpi.ffi.Calls.spin(Calls.java:2)
      \tat mpi.Comm.recv(Comm.java:1)
      \tat app.Listener.run(Listener.java:5)

      """;
  private static final String WORKER =
      """
      "worker" #31 [41] prio=5 os_prio=0 cpu=900ms runnable
         java.lang.Thread.State: RUNNABLE
      \tat app.Worker.run(Worker.java:7)

      """;

  @Test
  void aThreadInMpiDoesNotHideTheMainThread() {
    assertThat(places(IN_MPI + DAEMON + WORKER + MAIN))
        .containsExactly(
            "main: Thread.join from Main.main",
            "a \"quoted\" listener: Comm.recv from Listener.run");
  }

  @Test
  void aThreadThatWaitsForAMonitorIsShownOnce() {
    String blocked = WORKER.replace("RUNNABLE", "BLOCKED (on object monitor)");
    assertThat(places(MAIN + blocked + "Found one Java-level deadlock:\n" + blocked))
        .containsExactly("main: Thread.join from Main.main", "worker: Worker.run");
  }

  @Test
  void afterMainHasReturnedItIsTheThreadsThatKeepTheJvmAlive() {
    assertThat(places(DAEMON + WORKER)).containsExactly("worker: Worker.run");
    assertThat(places(DAEMON)).isEmpty();
  }

  private static List<String> places(String dump) {
    return ThreadDump.tellingThreads(dump).stream()
        .map(thread -> thread.name() + ": " + thread.place())
        .toList();
  }
}
