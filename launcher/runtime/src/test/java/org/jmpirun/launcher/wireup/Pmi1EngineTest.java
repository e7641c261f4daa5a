package org.jmpirun.launcher.wireup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.RankPlan;
import org.junit.jupiter.api.Test;

/** Drives the engines of two hosts, which run ranks 0 and 1, and rank 2, with one exchange. */
class Pmi1EngineTest {
  private static final RankMap MAP = RecordingOutbox.world(0, 0, 1);
  private static final String LARGE = "x".repeat(Pmi1Store.MOST_BYTES_UNASKED);

  private final RecordingOutbox outbox = new RecordingOutbox();
  private final Exchange exchange = new Exchange(MAP, outbox);
  private final List<ToHost> delivered = new ArrayList<>();
  private final List<String> events = new ArrayList<>();
  private final List<Host> hosts = List.of(new Host(0, 0, 1), new Host(1, 2));

  @Test
  void aRankLearnsWhoItIs() {
    Client client = new Client(1);

    assertThat(client.say("cmd=initack pmiid=2")).contains("cmd=set size=3\ncmd=set rank=2\n");
    assertThat(client.say("cmd=get_appnum")).isEqualTo("cmd=appnum appnum=1 rc=0\n");
    assertThat(client.say("cmd=get_universe_size")).contains(" size=8 ");
    assertThat(client.say("cmd=get kvsname=store key=PMI_process_mapping"))
        .endsWith(" value=(vector,(0,1,2),(1,1,1))\n");
    assertThat(client.say("cmd=get kvsname=store key=other")).contains(" rc=-1 ");
    assertThat(client.say("cmd=finalize")).startsWith("cmd=finalize_ack");
    assertThat(events).containsExactly("connected 2", "finalized 2");
  }

  @Property(seed = "1", tries = 50)
  void aPutReachesOtherHostsWithTheBarrierThatAllHaveEntered(
      @ForAll @Chars({'a', '=', ' ', '\r', 'é'}) String value) {
    List<Client> ranks = List.of(joined(0), joined(1), joined(2));
    ranks.get(0).say("cmd=put kvsname=store key=card value=" + value);

    assertThat(ranks.get(2).say("cmd=barrier_in")).isEmpty();
    assertThat(ranks.get(0).say("cmd=barrier_in")).isEmpty();
    assertThat(ranks.get(1).say("cmd=barrier_in")).startsWith("cmd=barrier_out");
    assertThat(ranks.get(0).heard()).startsWith("cmd=barrier_out");
    assertThat(ranks.get(2).heard()).startsWith("cmd=barrier_out");
    assertThat(ranks.get(2).say("cmd=get kvsname=store key=card"))
        .isEqualTo("cmd=get_result rc=0 msg=success value=" + value + "\n");
  }

  @Test
  void largePutsStayWithTheHeadUntilAHostAsksOnceForThem() {
    List<Client> ranks = List.of(joined(0), joined(1), joined(2));
    ranks.get(2).say("cmd=put key=large value=" + LARGE);
    ranks.get(2).say("cmd=put key=small value=s");
    barrier(ranks);
    assertThat(delivered).containsExactly(new ToHost.BarrierEnded(0, Optional.empty()));

    ranks.get(0).session.receive("cmd=get key=large");
    assertThat(ranks.get(1).say("cmd=get key=small")).endsWith(" value=s\n");
    assertThat(ranks.get(0).heard()).endsWith(" value=" + LARGE + "\n");
    assertThat(delivered).filteredOn(ToHost.Values.class::isInstance).hasSize(1);
    assertThat(ranks.get(0).say("cmd=get key=other")).contains(" rc=-1 ");
    assertThat(ranks.get(0).say("cmd=get key=PMI_process_mapping")).contains("(vector,");
  }

  /** Keys are put again, as by a wrapper's second program, in barriers of both sizes. */
  @Test
  void everyRankReadsWhatWasLastPutBeforeTheBarrier() {
    Random random = new Random(1);
    List<Client> ranks = List.of(joined(0), joined(1), joined(2));
    Map<Integer, String> latest = new HashMap<>();
    for (int round = 0; round < 40; round++) {
      for (int key : random.ints(3, 0, 5).distinct().toArray()) {
        latest.put(key, round + "." + key);
        ranks.get(random.nextInt(3)).say("cmd=put key=" + key + " value=" + latest.get(key));
      }
      ranks.get(2).say("cmd=put key=filler value=" + (random.nextBoolean() ? LARGE : ""));
      barrier(ranks);
      int[] keys = random.ints(ranks.size(), 0, 5).toArray();
      for (int rank = 0; rank < keys.length; rank++) {
        ranks.get(rank).session.receive("cmd=get key=" + keys[rank]);
      }
      deliver();
      for (int rank = 0; rank < keys.length; rank++) {
        assertThat(ranks.get(rank).heard())
            .endsWith(" value=" + latest.getOrDefault(keys[rank], "unknown") + "\n");
      }
    }
  }

  @Test
  void aClientThatIsNoRankOfThisHostIsCutOff() {
    for (String line :
        List.of("", "cmd=abort", "cmd=initack", "cmd=initack pmiid=2", "cmd=initack pmiid=3")) {
      assertThat(new Client(0).session.receive(line)).as(line).isFalse();
    }
    assertThat(events).isEmpty();
  }

  @Test
  void anUnknownCommandCutsTheClientOffInsteadOfLeavingItWaiting() {
    assertThat(joined(0).session.receive("cmd=get_ranks2hosts")).isFalse();
  }

  @Test
  void aSpawnIsAnsweredOnceAfterItsLastBlock() {
    Client client = joined(0);
    String blocks =
        """
        mcmd=spawn
        nprocs=2
        execname=a
        totspawns=2
        spawnssofar=1
        arg1=cmd=abort
        arg2=two words
        preput_key_0=port
        preput_val_0=p=1
        endcmd
        mcmd=spawn
        nprocs=1
        execname=b
        totspawns=2
        spawnssofar=2
        info_key_0=wdir
        info_val_0=/usr
        info_key_1=path
        info_val_1=/opt
        """;
    blocks.lines().forEach(line -> assertThat(client.say(line)).isEmpty());

    assertThat(client.say("endcmd")).isEqualTo("cmd=spawn_result rc=0\n");
    assertThat(((ToHost.NewWorld) delivered.getFirst()).programs())
        .containsExactly(
            new SpawnedProgram(
                "a",
                List.of("cmd=abort", "two words"),
                "",
                Map.of(),
                2,
                List.of(),
                "",
                Map.of("port", "p=1")),
            new SpawnedProgram("b", List.of(), "/usr", Map.of(), 1, List.of(), "/opt", Map.of()));
    assertThat(events).containsExactly("connected 0");
  }

  @Test
  void aRankFindsWhatItsParentLeft() {
    assertThat(joined(2).say("cmd=get key=port")).endsWith(" value=p#1\n");
  }

  @Test
  void anAbortCarriesItsCode() {
    joined(1).say("cmd=abort exitcode=42 message=out of cheese");

    assertThat(events).endsWith("aborted 1 with 42");
  }

  private void deliver() {
    while (!outbox.sent.isEmpty()) {
      RecordingOutbox.Sent sent = outbox.sent.removeFirst();
      delivered.add(sent.message());
      for (int host : sent.hosts().stream().toArray()) {
        if (sent.message() instanceof ToHost.NewWorld world) {
          exchange.receive(host, new ToHead.WorldStarted(world.world(), true));
        } else {
          hosts.get(host).head.receive((ToHost.Reply) sent.message());
        }
      }
    }
  }

  private void barrier(List<Client> ranks) {
    ranks.forEach(rank -> rank.session.receive("cmd=barrier_in"));
    deliver();
    ranks.forEach(rank -> assertThat(rank.heard()).startsWith("cmd=barrier_out"));
  }

  private Client joined(int rank) {
    Client client = new Client(MAP.hostOfRank()[rank]);
    client.say("cmd=initack pmiid=" + rank);
    return client;
  }

  private final class Client {
    final StringBuilder replies = new StringBuilder();
    final Pmi1Engine.Session session;

    Client(int host) {
      session = hosts.get(host).engine.new Session(replies::append);
    }

    String say(String line) {
      assertThat(session.receive(line)).isTrue();
      deliver();
      return heard();
    }

    String heard() {
      String heard = replies.toString();
      replies.setLength(0);
      return heard;
    }
  }

  private final class Host implements HostWireup.Listener {
    final int index;
    final HeadRequests head = new HeadRequests(this::send);
    final Pmi1Engine engine;

    Host(int index, int... ranks) {
      this.index = index;
      List<HostWorld.Program> programs =
          List.of(
              new HostWorld.Program(List.of("a"), "/", 0, 2),
              new HostWorld.Program(List.of("b"), "/", 2, 1));
      List<RankPlan> plans =
          IntStream.of(ranks)
              .mapToObj(r -> new RankPlan(r, r / 2, List.of(), "", Map.of()))
              .toList();
      HostWorld world =
          new HostWorld(0, new World(MAP), index, programs, plans, 0, 8, false, Optional.empty());
      engine = new Pmi1Engine(world, "store", 0, Map.of("port", "p#1"), head, this);
    }

    @Override
    public void send(ToHead message) {
      exchange.receive(index, message);
    }

    @Override
    public void connected(RankId rank) {
      events.add("connected " + rank.rank());
    }

    @Override
    public void finalized(RankId rank) {
      events.add("finalized " + rank.rank());
    }

    @Override
    public void aborted(RankId rank, int exitCode) {
      events.add("aborted " + rank.rank() + " with " + exitCode);
    }

    @Override
    public boolean start(List<SpawnedRank> ranks) {
      throw new AssertionError("only HostWireup starts ranks");
    }
  }
}
