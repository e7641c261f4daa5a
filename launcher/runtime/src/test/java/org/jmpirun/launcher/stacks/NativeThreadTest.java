package org.jmpirun.launcher.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames are written as function@file, innermost first. */
class NativeThreadTest {
  private static final String START_UP = " main@app @libc.so.6 __libc_start_main@libc.so.6 @app";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          poll@libc.so.6 opal_progress@libopen-pal.so.40 PMPI_Recv@libmpi.so.40     | MPI_Recv main
          MPIR_Wait@libmpich.so.12 internal_Recv@libmpich.so.12                     | MPI_Recv main
          PMPI_Recv@libmpi.so.40 ompi_recv_f@libmpi_mpifh.so.40                     | MPI_Recv main
          PMPI_Recv@libmpi.so.40 intercept@libjmpirun-recorder-x86_64.so            | MPI_Recv main
          @libmpi.so.12 @libmpi.so.12                                               | MPI main
          clock_nanosleep@libc.so.6 sleep@libc.so.6 pause@app                       | sleep pause main
          add@app ompi_op_reduce@libmpi.so.40 PMPI_Reduce@libmpi.so.40              | add ompi_op_reduce PMPI_Reduce main
          """)
  void aStackIsCutAtTheCallThatTheProgramMade(String frames, String shown) {
    assertThat(thread(frames + START_UP).shownWhileRunning())
        .map(ThreadStack.Frame::function)
        .containsExactly(shown.split(" "));
  }

  @Test
  void anUncaughtExceptionIsShownWhereItWasThrown() {
    String terminating = "raise@libc.so.6 abort@libc.so.6 @libstdc++.so.6 ";
    assertThat(
            thread(terminating + "__cxa_throw@libstdc++.so.6 solve@app" + START_UP)
                .shownAfterCrash())
        .map(ThreadStack.Frame::function)
        .containsExactly("__cxa_throw", "solve", "main");
  }

  @Test
  void aProgressThreadOfTheLibraryIsInNoCall() {
    assertThat(thread("poll@libc.so.6 progress@libmpi.so.12 @libc.so.6").isInMpi()).isFalse();
    assertThat(thread("PMPI_Recv@libmpi.so.12 listen@app @libc.so.6").isInMpi()).isTrue();
  }

  private static NativeThread thread(String frames) {
    return new NativeThread(
        1,
        "",
        Stream.of(frames.split(" "))
            .map(frame -> frame.split("@", -1))
            .map(parts -> new NativeFrame(parts[0], 0, parts[1], ""))
            .toList());
  }
}
