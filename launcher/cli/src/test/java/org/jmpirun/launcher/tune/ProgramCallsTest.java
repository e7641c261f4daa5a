package org.jmpirun.launcher.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.jmpirun.launcher.profile.Profiles.calls;
import static org.jmpirun.launcher.profile.Profiles.job;
import static org.jmpirun.launcher.profile.Profiles.rank;

import java.util.Map;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Cell;
import org.junit.jupiter.api.Test;

class ProgramCallsTest {
  @Test
  void collectivesKeepTheirNamesOtherMessagesAreExchangesAndFilesAreLeftOut() {
    Map<String, CallTotals> calls =
        Map.of(
            "MPI_Allreduce", calls(8, 2.5),
            "MPI_Isend", calls(5000, 1.25),
            "MPI_Alltoallv", calls(5000, 1.25),
            "MPI_Put", calls(70_000, 1),
            "MPI_File_write_all", calls(1 << 20, 2));

    assertThat(new ProgramCalls(job(2, i -> rank(i, calls, PeerBytes.of()))).mix().shares())
        .containsOnly(
            entry(Cell.of(TunedCollective.ALLREDUCE, 8), 0.25), entry(Cell.exchange(5000), 0.25));
  }

  @Test
  void waitingForASlowRankIsNothingToGain() {
    ProgramCalls calls = new ProgramCalls(job(2, i -> rank(i, "MPI_Bcast", 8, i == 0 ? 0.2 : 7.8)));

    assertThat(calls.prospect(calls.mix()))
        .isEqualTo(
            "MPI takes 40% of the program's time, 95% of that in waiting for slower ranks."
                + " Settings and rules reach only 2%.");
  }
}
