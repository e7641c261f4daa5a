package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.model.RankId;

/** Holds each fence until all its hosts have entered, then gives them all the same data. */
final class Fences {
  /** Results travel in parts of about this size, so that no agent holds a large one twice. */
  static final int PART_BYTES = 1 << 20;

  private record Round(BitSet entered, BitSet awaited, List<byte[]> data) {}

  private final List<World> worlds;
  private final Exchange.Outbox outbox;

  /** A group's open fences, oldest first: a host may enter the next before one has ended. */
  private final Map<FenceGroup, List<Round>> open = new HashMap<>();

  private long serial;

  Fences(List<World> worlds, Exchange.Outbox outbox) {
    this.worlds = worlds;
    this.outbox = outbox;
  }

  void enter(int host, ToHead.Fence fence) {
    FenceGroup group = fence.group();
    List<Round> rounds = open.computeIfAbsent(group, _ -> new ArrayList<>());
    Round round = roundAwaiting(host, rounds, group);
    // The news that all of a host's ranks have failed may overtake its entry.
    if (round.awaited.get(host)) {
      round.awaited.clear(host);
      round.entered.set(host);
      round.data.add(fence.data());
    } else {
      rounds.removeLast();
    }
    endComplete(group, rounds);
  }

  /** Stops waiting for the hosts that have no living member any more. */
  void excuseFailed() {
    Map.copyOf(open)
        .forEach(
            (group, rounds) -> {
              BitSet living = hostsOf(group);
              rounds.forEach(round -> round.awaited.and(living));
              endComplete(group, rounds);
            });
  }

  private Round roundAwaiting(int host, List<Round> rounds, FenceGroup group) {
    for (Round round : rounds) {
      if (round.awaited.get(host)) {
        return round;
      }
    }
    rounds.add(new Round(new BitSet(), hostsOf(group), new ArrayList<>()));
    return rounds.getLast();
  }

  private BitSet hostsOf(FenceGroup group) {
    BitSet hosts = new BitSet();
    for (RankId member : group.members()) {
      worlds.get(member.world()).addHostsOf(member.rank(), hosts);
    }
    return hosts;
  }

  private void endComplete(FenceGroup group, List<Round> rounds) {
    while (!rounds.isEmpty() && rounds.getFirst().awaited.isEmpty()) {
      share(group, rounds.removeFirst());
    }
    open.remove(group, List.of());
  }

  private void share(FenceGroup group, Round round) {
    serial++;
    List<byte[]> part = new ArrayList<>();
    long bytes = 0;
    for (byte[] data : round.data) {
      if (bytes > 0 && bytes + data.length > PART_BYTES) {
        outbox.send(round.entered, new ToHost.Gathered(group, serial, part, false));
        part = new ArrayList<>();
        bytes = 0;
      }
      if (data.length > 0) {
        part.add(data);
        bytes += data.length;
      }
    }
    outbox.send(round.entered, new ToHost.Gathered(group, serial, part, true));
  }
}
