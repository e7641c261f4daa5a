package org.jmpirun.launcher.wireup;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.model.RankMap;

/** Places each spawned world, and answers its parent when every host has done its part. */
final class Spawns {
  private static final class Pending {
    final int host;
    final int request;
    final BitSet awaited;
    boolean succeeded = true;

    Pending(int host, int request, BitSet awaited) {
      this.host = host;
      this.request = request;
      this.awaited = awaited;
    }
  }

  private final List<World> worlds;
  private final Exchange.Outbox outbox;
  private final List<String> hosts;
  private final BitSet living = new BitSet();
  private final Map<Integer, Pending> pending = new HashMap<>();

  Spawns(List<World> worlds, Exchange.Outbox outbox) {
    this.worlds = worlds;
    this.outbox = outbox;
    hosts = worlds.getFirst().map().hosts();
    living.set(0, hosts.size());
  }

  void start(int host, ToHead.Spawn spawn) {
    Optional<String> objection = objection(spawn.programs());
    if (objection.isPresent()) {
      outbox.log("jmpirun: MPI_Comm_spawn " + objection.get() + "\n");
      outbox.send(host, new ToHost.Failed(spawn.request()));
      return;
    }
    RankMap map = place(host, spawn.programs());
    int world = worlds.size();
    worlds.add(new World(map));
    pending.put(world, new Pending(host, spawn.request(), (BitSet) living.clone()));
    outbox.worldAdded(world, map);
    outbox.send(
        (BitSet) living.clone(), new ToHost.NewWorld(world, spawn.parent(), map, spawn.programs()));
  }

  /** A world that the host was still starting has failed. */
  void hostLost(int host) {
    living.clear(host);
    Map.copyOf(pending)
        .forEach(
            (world, spawn) -> {
              if (spawn.awaited.get(host)) {
                report(host, new ToHead.WorldStarted(world, false));
              }
            });
  }

  void report(int host, ToHead.WorldStarted report) {
    Pending spawn = pending.get(report.world());
    if (spawn == null) {
      return;
    }
    spawn.succeeded &= report.succeeded();
    spawn.awaited.clear(host);
    if (!spawn.awaited.isEmpty()) {
      return;
    }
    pending.remove(report.world());
    if (spawn.succeeded) {
      outbox.send(spawn.host, new ToHost.Spawned(spawn.request, report.world()));
    } else {
      outbox.worldFailed(report.world());
      outbox.send(spawn.host, new ToHost.Failed(spawn.request));
    }
  }

  private Optional<String> objection(List<SpawnedProgram> programs) {
    long size = 0;
    for (SpawnedProgram program : programs) {
      size += program.ranks();
      if (program.ranks() < 1 || size > Limits.MAX_RANKS) {
        return Optional.of(
            "can start from 1 rank of each program to " + Limits.MAX_RANKS + " in all");
      }
      for (String host : program.hosts()) {
        if (!hosts.contains(host) || !living.get(hosts.indexOf(host))) {
          return Optional.of(
              "names host '"
                  + host
                  + "', which runs none of the job's ranks. Use one that does,"
                  + " such as '"
                  + hosts.get(living.nextSetBit(0))
                  + "'");
        }
      }
    }
    return Optional.empty();
  }

  /** Deals a program's ranks round the hosts it names, else round all, from the parent's on. */
  private RankMap place(int parentHost, List<SpawnedProgram> programs) {
    IntStream.Builder hostOfRank = IntStream.builder();
    int[] usable = living.stream().toArray();
    int next = Math.max(0, Arrays.binarySearch(usable, parentHost));
    for (SpawnedProgram program : programs) {
      List<String> named = program.hosts();
      for (int i = 0; i < program.ranks(); i++) {
        hostOfRank.add(
            named.isEmpty()
                ? usable[next++ % usable.length]
                : hosts.indexOf(named.get(i % named.size())));
      }
    }
    return RankMap.of(hosts, hostOfRank.build().toArray());
  }
}
