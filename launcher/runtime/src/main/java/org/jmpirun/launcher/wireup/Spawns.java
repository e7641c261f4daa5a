package org.jmpirun.launcher.wireup;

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
    int awaited;
    boolean succeeded = true;

    Pending(int host, int request, int awaited) {
      this.host = host;
      this.request = request;
      this.awaited = awaited;
    }
  }

  private final List<World> worlds;
  private final Exchange.Outbox outbox;
  private final List<String> hosts;
  private final Map<Integer, Pending> pending = new HashMap<>();

  Spawns(List<World> worlds, Exchange.Outbox outbox) {
    this.worlds = worlds;
    this.outbox = outbox;
    hosts = worlds.getFirst().map().hosts();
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
    pending.put(world, new Pending(host, spawn.request(), hosts.size()));
    outbox.worldAdded(world, map);
    BitSet all = new BitSet();
    all.set(0, hosts.size());
    outbox.send(all, new ToHost.NewWorld(world, spawn.parent(), map, spawn.programs()));
  }

  void report(ToHead.WorldStarted report) {
    Pending spawn = pending.get(report.world());
    if (spawn == null) {
      return;
    }
    spawn.succeeded &= report.succeeded();
    if (--spawn.awaited > 0) {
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
        if (!hosts.contains(host)) {
          return Optional.of(
              "names host '"
                  + host
                  + "', which runs none of the job's ranks. Use one that does,"
                  + " such as '"
                  + hosts.getFirst()
                  + "'");
        }
      }
    }
    return Optional.empty();
  }

  /** Deals a program's ranks round the hosts it names, else round all, from the parent's on. */
  private RankMap place(int parentHost, List<SpawnedProgram> programs) {
    IntStream.Builder hostOfRank = IntStream.builder();
    int next = parentHost;
    for (SpawnedProgram program : programs) {
      List<String> named = program.hosts();
      for (int i = 0; i < program.ranks(); i++) {
        hostOfRank.add(
            named.isEmpty() ? next++ % hosts.size() : hosts.indexOf(named.get(i % named.size())));
      }
    }
    return RankMap.of(hosts, hostOfRank.build().toArray());
  }
}
