package org.jmpirun.launcher.wireup;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;

/** Takes a host's request for a rank's address to that rank's host, and brings the answer back. */
final class Fetches {
  private record Request(int host, int number) {}

  private final List<World> worlds;
  private final Exchange.Outbox outbox;
  private final Map<Request, RankId> open = new HashMap<>();

  Fetches(List<World> worlds, Exchange.Outbox outbox) {
    this.worlds = worlds;
    this.outbox = outbox;
  }

  void forward(int host, ToHead.Fetch fetch) {
    RankId rank = fetch.rank();
    World world = worlds.get(rank.world());
    if (world.hasFailed(rank.rank())) {
      outbox.send(host, new ToHost.Failed(fetch.request()));
    } else {
      open.put(new Request(host, fetch.request()), rank);
      outbox.send(world.hostOf(rank.rank()), new ToHost.Fetch(host, fetch.request(), rank));
    }
  }

  void answer(ToHead.Fetched fetched) {
    if (open.remove(new Request(fetched.forHost(), fetched.request())) != null) {
      outbox.send(fetched.forHost(), fetched.asAnswer());
    }
  }

  /** Ends the requests for ranks that have failed, which nobody may answer any more. */
  void excuseFailed() {
    Map.copyOf(open)
        .forEach(
            (request, rank) -> {
              if (worlds.get(rank.world()).hasFailed(rank.rank())) {
                answer(new ToHead.Fetched(request.host, request.number, Optional.empty()));
              }
            });
  }
}
