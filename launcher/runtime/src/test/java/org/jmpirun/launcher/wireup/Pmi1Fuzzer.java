package org.jmpirun.launcher.wireup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.RankPlan;

/** Whatever a rank says, it gets whole replies or is cut off. */
public final class Pmi1Fuzzer implements HostWireup.Listener {
  private static final RankMap MAP = RecordingOutbox.world(0);

  private final RecordingOutbox outbox = new RecordingOutbox();
  private final Exchange exchange = new Exchange(MAP, outbox);
  private final HeadRequests head = new HeadRequests(this::send);

  private Pmi1Fuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Pmi1Fuzzer host = new Pmi1Fuzzer();
    HostWorld world =
        new HostWorld(
            0,
            new World(MAP),
            0,
            List.of(new HostWorld.Program(List.of("a"), "/", 0, 1)),
            List.of(new RankPlan(0, 0, List.of(), "", Map.of())),
            0,
            1,
            false,
            Optional.empty());
    Pmi1Engine engine = new Pmi1Engine(world, "store", 0, Map.of(), host.head, host);
    Pmi1Engine.Session session =
        engine.new Session(reply -> assertThat(reply).startsWith("cmd=").endsWith("\n"));
    for (String line : new String(input, ISO_8859_1).split("\n", -1)) {
      if (!session.receive(line)) {
        return;
      }
      while (!host.outbox.sent.isEmpty()) {
        switch (host.outbox.sent.removeFirst().message()) {
          case ToHost.Reply reply -> host.head.receive(reply);
          case ToHost.NewWorld spawned ->
              host.send(new ToHead.WorldStarted(spawned.world(), false));
          case ToHost.RanksFailed failed -> throw new AssertionError(failed);
          case ToHost.Fetch fetch -> throw new AssertionError(fetch);
        }
      }
    }
  }

  @Override
  public void send(ToHead message) {
    exchange.receive(0, message);
  }

  @Override
  public void connected(RankId rank) {}

  @Override
  public void finalized(RankId rank) {}

  @Override
  public void aborted(RankId rank, int exitCode) {}

  @Override
  public boolean start(List<SpawnedRank> ranks) {
    throw new AssertionError("only HostWireup starts ranks");
  }
}
