package org.jmpirun.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.Event.Progress;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.wireup.RankId;
import org.junit.jupiter.api.Test;

class RankLedgerTest {
  private static final RankMap MAP = RankMap.of(List.of("a", "b"), new int[] {0, 1, 1});

  private final Worlds worlds = new Worlds(MAP);
  private final RankLedger ledger = new RankLedger(worlds);

  @Test
  void theRanksOfALostHostAreNotAwaited() {
    ledger.forgetHost(1);
    assertThat(ledger.allEnded()).isFalse();
    assertThat(exit(0, 0, 0)).isEmpty();
    assertThat(ledger.allEnded()).isTrue();
    assertThat(ledger.allExitCodes()).isEqualTo("Exit codes: [a] 0 [b] ?,?");
  }

  @Test
  void aSpawnedRankCanFailTheJob() {
    spawn();
    assertThat(exit(1, 2, 5).map(Outcome::cause))
        .hasValue("rank 2 of spawned world 1 on b exited with code 5.");
  }

  @Test
  void theRanksOfAWorldThatFailedToStartCannot() {
    spawn();
    ledger.forgetWorld(1);
    assertThat(exit(1, 2, 5)).isEmpty();
    assertThat(ledger.judge(new Event.Aborted(new RankId(1, 0), 1))).isEmpty();
  }

  @Test
  void skippingInitMattersOnlyWithinAWorld() {
    spawn();
    assertThat(ledger.judge(new Event.Joined(0))).isEmpty();
    assertThat(exit(1, 0, 0)).isEmpty();
    assertThat(ledger.judge(new Event.Joined(1)).map(Outcome::exitCode)).hasValue(1);
  }

  private void spawn() {
    worlds.add(1, MAP);
    ledger.addWorld(1);
  }

  private Optional<Outcome> exit(int world, int rank, int code) {
    return ledger.judge(new Event.Exited(new RankId(world, rank), code, 0, Progress.BEFORE_INIT));
  }
}
