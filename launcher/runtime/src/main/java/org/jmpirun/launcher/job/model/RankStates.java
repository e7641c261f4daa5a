package org.jmpirun.launcher.job.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;

/** The table of a job's ranks: which still run, their process ids and their exit codes. */
public final class RankStates {
  /** Columns and not a record for each rank, since there may be a million. */
  private static final class WorldColumns {
    final BitSet running = new BitSet();
    final int[] pids;
    final int[] exitCodes;

    WorldColumns(int size) {
      running.set(0, size);
      pids = new int[size];
      exitCodes = new int[size];
      Arrays.fill(exitCodes, UNKNOWN);
    }
  }

  private static final int UNKNOWN = -1;

  private final RankLocations locations;
  private final Map<Integer, WorldColumns> worlds = new HashMap<>();

  public RankStates(RankMap world) {
    locations = new RankLocations(world);
    worlds.put(0, new WorldColumns(world.size()));
  }

  public RankLocations locations() {
    return locations;
  }

  /** Empty while the rank runs, and for ever if its host was lost first. */
  public OptionalInt exitCode(RankId rank) {
    int code = columns(rank.world()).exitCodes[rank.rank()];
    return code == UNKNOWN ? OptionalInt.empty() : OptionalInt.of(code);
  }

  /** Zero for a rank that has not started, and for a spawned one. */
  public int pid(RankId rank) {
    return columns(rank.world()).pids[rank.rank()];
  }

  /** By world, and then by rank. */
  public List<RankId> all() {
    return worlds.keySet().stream()
        .sorted()
        .flatMap(
            world -> IntStream.range(0, locations.size(world)).mapToObj(r -> new RankId(world, r)))
        .toList();
  }

  /** By rank, for the world that the job starts with. */
  int[] pids() {
    return columns(0).pids.clone();
  }

  void started(RankId rank, int pid) {
    columns(rank.world()).pids[rank.rank()] = pid;
  }

  void exited(RankId rank, int exitCode) {
    columns(rank.world()).running.clear(rank.rank());
    columns(rank.world()).exitCodes[rank.rank()] = exitCode;
  }

  void addWorld(int world, RankMap map) {
    locations.add(world, map);
    worlds.put(world, new WorldColumns(map.size()));
  }

  /** The world's ranks are no longer part of the job. */
  void removeWorld(int world) {
    worlds.remove(world);
  }

  boolean hasWorld(int world) {
    return worlds.containsKey(world);
  }

  /** Nobody is to wait for the ranks on this host. Returns those that were running. */
  List<RankId> giveUpOn(int host) {
    List<RankId> given = new ArrayList<>();
    worlds.forEach(
        (world, columns) -> {
          BitSet running = columns.running;
          for (int rank = running.nextSetBit(0); rank >= 0; rank = running.nextSetBit(rank + 1)) {
            RankId id = new RankId(world, rank);
            if (locations.hostOf(id) == host) {
              running.clear(rank);
              given.add(id);
            }
          }
        });
    return given;
  }

  /** The ranks that run, in order, but for those given. */
  List<RankId> runningBut(Collection<RankId> others) {
    Set<RankId> excluded = new HashSet<>(others);
    return worlds.keySet().stream()
        .sorted()
        .flatMap(world -> columns(world).running.stream().mapToObj(rank -> new RankId(world, rank)))
        .filter(rank -> !excluded.contains(rank))
        .toList();
  }

  boolean allEnded() {
    for (WorldColumns columns : worlds.values()) {
      if (!columns.running.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private WorldColumns columns(int world) {
    return Objects.requireNonNull(worlds.get(world));
  }
}
