package org.jmpirun.launcher.job.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.protocol.Samples.MAIN;
import static org.jmpirun.launcher.protocol.Samples.call;
import static org.jmpirun.launcher.protocol.Samples.collective;
import static org.jmpirun.launcher.protocol.Samples.communicator;
import static org.jmpirun.launcher.protocol.Samples.in;
import static org.jmpirun.launcher.protocol.Samples.receive;
import static org.jmpirun.launcher.protocol.Samples.send;
import static org.jmpirun.launcher.recorder.Operation.ANY;
import static org.jmpirun.launcher.recorder.Operation.NONE;

import java.util.Arrays;
import java.util.List;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.protocol.Samples;
import org.jmpirun.launcher.recorder.Operation.Communicator;
import org.jmpirun.launcher.recorder.PresentCall;
import org.junit.jupiter.api.Test;

class HangReportTest {
  private static final Communicator WORLD = communicator("W", 0, 4, 1);
  private static final Communicator ODD = communicator("odd", 1, 2, 2);

  @Test
  void aCollectiveWaitsForTheMembersThatAreElsewhere() {
    assertThat(
            report(
                4,
                Samples.of(3, in(collective("MPI_Bcast", 1, ODD))),
                Samples.of(0, call(MAIN, "MPI_Finalize")),
                Samples.of(1, in(collective("MPI_Barrier", NONE, WORLD))),
                Samples.of(2, in(collective("MPI_Barrier", NONE, WORLD)))))
        .containsExactly(
            "rank 0 waits in MPI_Finalize for ranks 1-3 to join",
            "ranks 1-2 wait in MPI_Barrier for ranks 0,3 to join on W",
            "rank 3 waits in MPI_Bcast for rank 1 to join with root 1 on odd",
            "Deadlock: rank 0 -> 1 -> 0.");
  }

  @Test
  void aMessageOnAnotherCommunicatorAndAnEndedPeerAreNamed() {
    assertThat(
            report(
                4,
                Samples.of(0, in(receive(2, 1, WORLD))),
                Samples.of(1, in(send(3, 4, ODD))),
                Samples.of(3, in(receive(ANY, ANY, WORLD)))))
        .containsExactly(
            "rank 0 waits in MPI_Recv for rank 2 to send with tag 1 on W",
            "rank 1 waits in MPI_Send for rank 3 to receive with tag 4 on odd",
            "rank 3 waits in MPI_Recv for any rank to send with any tag on W",
            "Mismatch: rank 1 sends on odd, but rank 3 receives on W.",
            "Ended already: rank 2.");
  }

  @Test
  void aWaitForSeveralRequestsProvesNoCycle() {
    PresentCall all = call(MAIN, "MPI_Waitall", receive(1, 1, WORLD), send(1, 2, WORLD));
    assertThat(report(2, Samples.of(0, all), Samples.of(1, in(receive(0, 2, WORLD)))))
        .containsExactly(
            "rank 0 waits in MPI_Waitall for rank 1 to send with tag 1 on W (MPI_Recv),"
                + " or for rank 1 to receive with tag 2 on W (MPI_Send)",
            "rank 1 waits in MPI_Recv for rank 0 to send with tag 2 on W");
  }

  @Test
  void aLargeJobFitsAScreenAndShowsTheRanksOfTheCycle() {
    int size = 20_000;
    RankSample[] chain = new RankSample[size];
    Arrays.setAll(
        chain,
        rank -> Samples.of(rank, in(receive(rank < size - 1 ? rank + 1 : size - 2, 0, WORLD))));
    assertThat(report(size, chain))
        .hasSize(22)
        .contains("rank 19998 waits in MPI_Recv for rank 19999 to send with tag 0 on W")
        .endsWith("Deadlock: rank 19998 -> 19999 -> 19998.");
  }

  private static List<String> report(int size, RankSample... samples) {
    RankLocations locations = new RankLocations(RankMap.of(List.of("a"), new int[size]));
    return HangReport.of(List.of(samples), locations).lines().skip(1).map(String::strip).toList();
  }
}
