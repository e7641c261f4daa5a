package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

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
      \tat java.lang.Thread.join(java.base@25/Thread.java:1887)
      \t- locked <0x0000000080012345> (a java.lang.Thread)
      \tat app.Main.main(Main.java:9)

      """;
  private static final String IN_MPI =
      """
      "worker" #30 [40] daemon prio=5 os_prio=0 cpu=900ms runnable
      \tat mpi.Comm.recv(Comm.java:1)

      """;

  @Test
  void aThreadInMpiComesFirst() {
    assertThat(ThreadDump.mostTellingStack(MAIN + DAEMON + IN_MPI))
        .containsExactly("mpi.Comm.recv(Comm.java:1)");
  }

  @Test
  void otherwiseItIsTheMainThread() {
    assertThat(ThreadDump.mostTellingStack(DAEMON + MAIN))
        .containsExactly(
            "java.lang.Thread.join(java.base@25/Thread.java:1887)", "app.Main.main(Main.java:9)");
  }

  @Test
  void theJvmsOwnThreadsTellNothing() {
    assertThat(ThreadDump.mostTellingStack(DAEMON)).isEmpty();
  }
}
