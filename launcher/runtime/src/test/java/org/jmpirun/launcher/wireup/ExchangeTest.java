package org.jmpirun.launcher.wireup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.junit.jupiter.api.Test;

class ExchangeTest {
  private static final RankId FIRST = new RankId(0, 0);
  private static final RankId LAST = new RankId(0, 3);
  private static final byte[] PORT = {1, 2, 3};
  private static final List<String> NAME = List.of("name");

  private final RecordingOutbox outbox = new RecordingOutbox();
  private final Exchange exchange = new Exchange(RecordingOutbox.world(0, 0, 1, 2), outbox);

  @Test
  void aFetchGoesToTheRanksHostAndItsAnswerComesBack() {
    exchange.receive(0, new ToHead.Fetch(7, LAST));
    exchange.receive(0, new ToHead.Fetch(8, LAST));
    exchange.receive(2, new ToHead.Fetched(0, 7, Optional.of(PORT)));
    exchange.receive(2, new ToHead.Fetched(0, 8, Optional.empty()));

    assertThat(outbox.to(2))
        .containsExactly(new ToHost.Fetch(0, 7, LAST), new ToHost.Fetch(0, 8, LAST));
    assertThat(outbox.to(0)).containsExactly(new ToHost.Fetched(7, PORT), new ToHost.Failed(8));
    assertThat(outbox.to(1)).isEmpty();
  }

  @Test
  void nobodyWaitsForAFailedRankInAFetchAFenceOrASpawn() {
    ToHead.Fence fence =
        new ToHead.Fence(new FenceGroup("", List.of(new RankId(0, RankId.ALL))), PORT);
    exchange.receive(0, new ToHead.Fetch(7, LAST));
    exchange.receive(0, fence);
    exchange.receive(1, fence);
    exchange.ranksFailed(List.of(FIRST));
    assertThat(outbox.to(1)).containsExactly(new ToHost.RanksFailed(List.of(FIRST)));

    exchange.hostLost(2);
    exchange.ranksFailed(List.of(LAST));
    exchange.receive(0, new ToHead.Fetch(8, LAST));
    exchange.receive(2, fence);
    exchange.receive(0, fence);
    exchange.receive(1, fence);
    exchange.receive(1, new ToHead.Spawn(5, FIRST, List.of(program(3))));

    assertThat(outbox.to(0)).contains(new ToHost.Failed(7), new ToHost.Failed(8));
    assertThat(outbox.to(1)).filteredOn(ToHost.Gathered.class::isInstance).hasSize(2);
    assertThat(outbox.to(2)).noneMatch(ToHost.Gathered.class::isInstance);
    assertThat(outbox.worlds.get(1).hostOfRank()).containsExactly(1, 0, 1);
  }

  @Test
  void aWaitingLookupIsAnsweredWhenTheNameAppearsAndUsesUpANameMeantForOneReader() {
    exchange.receive(1, new ToHead.Lookup(1, NAME, true));
    assertThat(outbox.sent).isEmpty();

    exchange.receive(0, new ToHead.Publish(1, FIRST, Map.of("name", PORT), true));
    exchange.receive(1, new ToHead.Lookup(2, NAME, false));

    assertThat(outbox.to(1)).containsExactly(found(1), new ToHost.Failed(2));
  }

  @Test
  void aNameIsItsOwnersUntilTheOwnerWithdrawsIt() {
    exchange.receive(0, new ToHead.Publish(1, FIRST, Map.of("name", PORT), false));
    exchange.receive(2, new ToHead.Publish(1, LAST, Map.of("name", new byte[0]), false));
    exchange.receive(2, new ToHead.Unpublish(2, LAST, NAME));
    exchange.receive(2, new ToHead.Lookup(3, NAME, false));
    exchange.receive(0, new ToHead.Unpublish(2, FIRST, NAME));
    exchange.receive(2, new ToHead.Lookup(4, NAME, false));

    assertThat(outbox.to(0)).containsExactly(new ToHost.Done(1), new ToHost.Done(2));
    assertThat(outbox.to(2))
        .containsExactly(
            new ToHost.Failed(1), new ToHost.Failed(2), found(3), new ToHost.Failed(4));
  }

  @Test
  void spawnedRanksGoRoundTheHostsFromTheParentsUnlessTheyNameTheirOwn() {
    exchange.receive(2, new ToHead.Spawn(5, LAST, List.of(program(4), program(2, "h1"))));

    assertThat(outbox.worlds)
        .hasEntrySatisfying(
            1, map -> assertThat(map.hostOfRank()).containsExactly(2, 0, 1, 2, 1, 1));
  }

  @Test
  void aParentHearsOfItsChildrenOnceEveryHostKnowsThem() {
    exchange.receive(0, new ToHead.Spawn(5, FIRST, List.of(program(1))));
    exchange.receive(0, new ToHead.WorldStarted(1, true));
    exchange.receive(1, new ToHead.WorldStarted(1, true));
    assertThat(outbox.to(0)).singleElement().isInstanceOf(ToHost.NewWorld.class);

    exchange.receive(2, new ToHead.WorldStarted(1, true));
    assertThat(outbox.to(0)).endsWith(new ToHost.Spawned(5, 1));
  }

  @Test
  void aSpawnThatFailsOnOneHostFailsWhole() {
    exchange.receive(0, new ToHead.Spawn(5, FIRST, List.of(program(3))));
    for (int host = 0; host < 3; host++) {
      exchange.receive(host, new ToHead.WorldStarted(1, host != 1));
    }

    assertThat(outbox.to(0)).endsWith(new ToHost.Failed(5));
    assertThat(outbox.failedWorlds).containsExactly(1);
  }

  @Test
  void aSpawnOnAStrangeHostOrPastTheLimitIsRefusedWithTheReason() {
    exchange.receive(0, new ToHead.Spawn(1, FIRST, List.of(program(1, "elsewhere"))));
    exchange.receive(0, new ToHead.Spawn(2, FIRST, List.of(program(Integer.MAX_VALUE))));

    assertThat(outbox.to(0)).containsExactly(new ToHost.Failed(1), new ToHost.Failed(2));
    assertThat(outbox.log).contains("'elsewhere'", "such as 'h0'", "1000000");
    assertThat(outbox.worlds).isEmpty();
  }

  private static ToHost found(int request) {
    return new ToHost.Found(request, List.of(new ToHost.Publication("name", FIRST, PORT)));
  }

  private static SpawnedProgram program(int ranks, String... hosts) {
    return new SpawnedProgram("worker", List.of(), "/", Map.of(), ranks, List.of(hosts));
  }
}
