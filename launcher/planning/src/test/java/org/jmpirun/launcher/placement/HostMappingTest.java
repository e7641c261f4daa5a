package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.placement.Job.SMT;
import static org.jmpirun.launcher.placement.Job.TWO_SOCKETS;
import static org.jmpirun.launcher.placement.Job.on;

import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.base.Refusal;
import org.junit.jupiter.api.Test;

class HostMappingTest {
  @Test
  void hostsWithCountsFillInOrder() {
    assertThat(on(SMT, "a:3", "b:2").n(4).hosts()).isEqualTo("aaab");
  }

  @Test
  void hostsWithoutCountsShareEvenlyUpToTheirCores() {
    assertThat(on(SMT, "a", "b").n(2).hosts()).isEqualTo("ab");
    assertThat(on(SMT, "a", "b").n(5).hosts()).isEqualTo("aaabb");
    assertThat(on(SMT, "a").and(TWO_SOCKETS, "b").n(10).hosts()).isEqualTo("aaaabbbbbb");
  }

  @Test
  void withoutACountEverySlotGetsARank() {
    assertThat(on(SMT, "a", "b:1").hosts()).isEqualTo("aaaab");
    assertThat(on(SMT, "a").hardwareThreads().hosts()).hasSize(8);
    assertThat(on(SMT, "a", "b").cpusPerRank(2).hosts()).isEqualTo("aabb");
    assertThat(on(SMT, "a:4", "b:4").mapBy("slot:PE=2").hosts()).isEqualTo("aabb");
  }

  @Test
  void ranksPerHostAreDealtRoundTheHosts() {
    assertThat(on(SMT, "a", "b").ppn(2).hosts()).isEqualTo("aabb");
    assertThat(on(SMT, "a", "b").ppn(2).n(7).hosts()).isEqualTo("aabbaab");
    assertThat(on(SMT, "a", "b").ppn(2).mapBy("node").hosts()).isEqualTo("abab");
  }

  @Test
  void mapByChoosesTheOrderOfHosts() {
    assertThat(on(SMT, "a:1", "b:3", "c:2").mapBy("node").hosts()).isEqualTo("abcbcb");
    assertThat(on(SMT, "a", "b").mapBy("slot").n(5).hosts()).isEqualTo("aaaab");
    assertThat(on(SMT, "a:4", "b:4").mapBy("socket:span").n(4).hosts()).isEqualTo("aabb");
  }

  @Test
  void ranksPerObjectGiveTheCount() {
    assertThat(on(SMT, "a", "b").mapBy("ppr:1:socket").hosts()).isEqualTo("aabb");
    assertThat(on(SMT, "a", "b").mapBy("PPR:3:NODE").n(4).hosts()).isEqualTo("aaab");
    assertThat(on(TWO_SOCKETS, "a").mapBy("ppr:2:numa").hosts()).hasSize(8);
    assertThatThrownBy(on(SMT, "a").mapBy("ppr:1:socket").n(3)::place)
        .hasMessageContaining("room for 2 of the 3 ranks");
  }

  @Test
  void aRankFileKeepsItsOrderUnlessAnOptionOverridesIt() {
    assertThat(on(SMT, "a:2", "b:2").rankFile(0, 1, 1, 0).hosts()).isEqualTo("abba");
    assertThat(on(SMT, "a:2", "b:2").rankFile(0, 1, 1, 0).n(2).hosts()).isEqualTo("ab");
    assertThat(on(SMT, "a:2", "b:2").rankFile(0, 1, 1, 0).mapBy("slot").hosts()).isEqualTo("aabb");
  }

  @Test
  void theWorldNamesOnlyHostsThatRunRanks() {
    Placement placement = on(SMT, "a:1", "b:1", "c:1").rankFile(2, 0, 1).n(1).place();

    assertThat(placement.world().hosts()).containsExactly("c");
    assertThat(placement.hosts().getFirst().allocationIndex()).isEqualTo(2);
    assertThat(placement.slots()).isEqualTo(3);
  }

  @Test
  void oneProgramMayTakeTheSlotsThatOthersLeave() {
    assertThat(on(SMT, "a").n(1).programWithoutCount().place().programRanks())
        .containsExactly(1, 3);
    assertThatThrownBy(on(SMT, "a").n(4).programWithoutCount()::place)
        .hasMessageContaining("Give -n to every program");
    assertThatThrownBy(on(SMT, "a").programWithoutCount().programWithoutCount()::place)
        .hasMessageContaining("only one of several programs");
  }

  @Test
  void extraRanksRunUnpinnedWithOneNotice() {
    Job job = on(SMT, "a:2", "b:2").n(6);

    assertThat(job.hosts()).isEqualTo("aaabbb");
    assertThat(job.pins()).isEqualTo("- - -");
    assertThat(job.place().hosts()).allMatch(HostPlacement::oversubscribed);
    assertThat(job.place().notices()).singleElement().asString().startsWith("a, b: 3 ranks on 2");
  }

  @Test
  void insideAnAllocationExtraRanksNeedLeave() {
    Job job = on(SMT, "a:2", "b:2", "c:1", "d:3").ppn(3).scheduled();

    assertThatThrownBy(job::place)
        .isInstanceOfSatisfying(Refusal.class, r -> assertThat(r.exitCode()).isEqualTo(125))
        .hasMessageContainingAll("a, b: 3 ranks on 2 slots", "c: 3 ranks on 1 slot.")
        .hasMessageContaining("--oversubscribe")
        .hasMessageNotContaining("d: ");
    assertThat(job.mapBy(":OVERSUBSCRIBE").hosts()).hasSize(12);
  }

  @Test
  void oversubscriptionCanBeForbiddenAnywhere() {
    assertThatThrownBy(on(SMT, "a").n(5).mapBy("slot:nooversubscribe")::place)
        .hasMessageContaining("5 ranks on 4 slots");
  }

  @Test
  void aMillionRanksShareOneHostsPins() {
    String[] names = IntStream.range(0, 100_000).mapToObj(i -> "n" + i).toArray(String[]::new);
    Placement placement = on(TWO_SOCKETS, names).n(1_000_000).place();

    List<Pin> pins = placement.hosts().getFirst().pins();
    assertThat(pins).hasSize(10);
    assertThat(placement.hosts()).hasSize(100_000).allMatch(host -> host.pins() == pins);
    assertThat(placement.world().blocks()).hasSize(1);
  }

  @Test
  void ranksPastTheLimitAreRefused() {
    assertThatThrownBy(on(SMT, "a").n(Integer.MAX_VALUE).n(2)::place)
        .hasMessageContaining("limit of 1000000");
    assertThatThrownBy(on(SMT, "a", "b").ppn(Integer.MAX_VALUE)::place)
        .hasMessageContaining("limit of 1000000");
  }
}
