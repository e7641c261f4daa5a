package org.jmpirun.launcher.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.profile.Profiles.job;
import static org.jmpirun.launcher.profile.Profiles.rank;

import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.jmpirun.launcher.recorder.ProcessUsage;
import org.jmpirun.launcher.recorder.RankProfile;
import org.junit.jupiter.api.Test;

class ProfileSummaryTest {
  @Test
  void littleMpiIsNoReasonToTune() {
    assertThat(verdict(job(4, i -> rank(i, "MPI_Send", 8, 0.3))))
        .isEqualTo("Verdict: MPI takes 3%: tuning can't help.");
  }

  @Test
  void theRankThatOthersWaitForIsNamedWithItsHost() {
    assertThat(verdict(job(16, i -> rank(i, "MPI_Barrier", 0, i == 7 ? 0.1 : 4.2))))
        .isEqualTo("Verdict: ranks wait 41% of their time for rank 7 on host node1.");
  }

  @Test
  void evenCommunicationNamesItsCallAndLeadsToJmpitune() {
    List<String> lines = ProfileSummary.lines(job(4, i -> rank(i, "MPI_Alltoall", 6144, 5)));

    assertThat(lines).contains("Verdict: MPI takes 50%, above all in MPI_Alltoall of about 6 KiB.");
    assertThat(lines.getLast()).startsWith("Next: ").contains("jmpitune");
  }

  @Test
  void timeInFilesIsNotCommunication() {
    assertThat(verdict(job(4, i -> rank(i, "MPI_File_write", 64, 5)))).endsWith("for files.");
  }

  @Test
  void aRankWithoutACpuComesBeforeTheImbalanceThatItCauses() {
    RankProfile starved =
        new RankProfile(5, true, 10, 0, 0, 0, new ProcessUsage(5, 5, 0), Map.of(), PeerBytes.of());

    assertThat(verdict(job(8, i -> i == 5 ? starved : rank(i, "MPI_Barrier", 0, 5))))
        .isEqualTo("Verdict: rank 5 waits 50% of its time for a CPU on host node1.");
  }

  @Test
  void afterARestartTheLastRunCounts() {
    List<RankProfile> runs = List.of(rank(0, "MPI_Send", 8, 9), rank(0, "MPI_Send", 8, 0.3));

    assertThat(verdict(new JobProfile("", List.of("a"), runs))).contains("MPI takes 3%");
  }

  @Test
  void aLargeJobFitsAScreen() {
    assertThat(ProfileSummary.lines(Profiles.stencil()))
        .hasSizeLessThanOrEqualTo(22)
        .allMatch(line -> ("jmpirun: " + line).length() <= 100);
  }

  @Test
  void aRankThatEndedInMpiInitHasASummaryToo() {
    RankProfile none =
        new RankProfile(0, false, 0, 0, 1, 0, ProcessUsage.NONE, Map.of(), PeerBytes.of());

    assertThat(String.join("\n", ProfileSummary.lines(job(1, _ -> none))))
        .contains("incomplete", "Verdict: no rank came back from MPI_Init");
  }

  private static String verdict(JobProfile profile) {
    return ProfileSummary.lines(profile).reversed().get(1);
  }
}
