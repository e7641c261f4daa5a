package org.jmpirun.launcher.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/** Applies {@code --rank-by}. Each program keeps its range of ranks, and its places. */
record Renumbering(RankBy rankBy, TopologyLevel mapped, List<Integer> programRanks) {
  /**
   * Rewrites {@code hostOfRank}, and returns the hosts with their pins in the new order.
   *
   * @param homesOn for a host's index, a CPU of each of its ranks; none where that is unknown
   */
  List<HostPlacement> apply(
      int[] hostOfRank, List<HostPlacement> hosts, IntFunction<List<Cpu>> homesOn) {
    Map<Integer, Deque<RankBy.Place>> unnumbered = new HashMap<>();
    for (HostPlacement host : hosts) {
      unnumbered.put(host.allocationIndex(), places(host, homesOn.apply(host.allocationIndex())));
    }
    Map<Integer, List<Pin>> pins = new HashMap<>();
    int rank = 0;
    for (int count : programRanks) {
      List<RankBy.Place> places =
          Arrays.stream(hostOfRank, rank, rank + count)
              .mapToObj(host -> Objects.requireNonNull(unnumbered.get(host)).pop())
              .toList();
      for (RankBy.Place place : rankBy.sort(places, mapped)) {
        hostOfRank[rank++] = place.host();
        pins.computeIfAbsent(place.host(), _ -> new ArrayList<>()).add(place.pin());
      }
    }
    return hosts.stream()
        .map(
            host ->
                new HostPlacement(
                    host.allocationIndex(),
                    List.copyOf(pins.getOrDefault(host.allocationIndex(), List.of())),
                    host.oversubscribed()))
        .toList();
  }

  private static Deque<RankBy.Place> places(HostPlacement host, List<Cpu> homes) {
    Deque<RankBy.Place> places = new ArrayDeque<>();
    for (Pin pin : host.pins()) {
      Optional<Cpu> home =
          homes.isEmpty() ? Optional.empty() : Optional.of(homes.get(places.size()));
      places.add(new RankBy.Place(host.allocationIndex(), home, pin));
    }
    return places;
  }
}
