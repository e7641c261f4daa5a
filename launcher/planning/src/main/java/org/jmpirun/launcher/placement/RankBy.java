package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of {@code --rank-by}, which numbers ranks anew once they have their places.
 *
 * @param level the objects that ranks are numbered over; empty for those of {@code --map-by}
 */
record RankBy(Order order, Optional<TopologyLevel> level) {
  private static final String ACCEPTED =
      "slot, node, fill, span, or an object such as core or socket with an optional :span";

  /** Which rank comes next. */
  enum Order {
    /** The host's next, in the order of mapping. */
    SLOT,
    /** One on the next host. */
    NODE,
    /** The object's next. */
    FILL,
    /** One on the host's next object. */
    OBJECT,
    /** One on the next object, of whichever host. */
    SPAN
  }

  /**
   * A rank's place.
   *
   * @param home one of its CPUs, which tells the objects that it lies in
   */
  record Place(int host, Optional<Cpu> home, Pin pin) {}

  /** A place with how many came before it on its host and in its object. */
  private record Counted(Place place, int host, int object, int onHost, int inObject) {}

  static RankBy parse(String text) {
    PlacementValue value = new PlacementValue("--rank-by ", text, ACCEPTED);
    List<String> words = value.words();
    String policy = PlacementValue.inFull(words.getFirst(), "slot", "node", "fill", "span");
    String modifier = String.join(":", words.subList(1, words.size()));
    Order overObjects =
        switch (modifier) {
          case "", "fill" -> Order.OBJECT;
          case "span" -> Order.SPAN;
          default -> throw value.unknown(modifier);
        };
    return switch (policy) {
      case "slot", "node", "fill", "span" ->
          new RankBy(Order.valueOf(policy.toUpperCase(Locale.ROOT)), Optional.empty());
      default -> new RankBy(overObjects, Optional.of(value.level(policy)));
    };
  }

  /** Takes one program's places in the order of mapping, and returns them by rank. */
  List<Place> sort(List<Place> places, TopologyLevel mapped) {
    TopologyLevel named = level.orElse(mapped);
    // A rank that was mapped to a socket lies on all its cores, so ranking by core fills sockets.
    boolean finer = mapped != TopologyLevel.HOST && named.compareTo(mapped) < 0;
    List<Counted> counted = counted(places, finer ? mapped : named);
    Comparator<Counted> byHost = Comparator.comparingInt(Counted::host);
    counted.sort(
        switch (finer && order == Order.OBJECT ? Order.FILL : order) {
          case SLOT -> byHost;
          case NODE -> Comparator.comparingInt(Counted::onHost).thenComparing(byHost);
          case FILL -> byHost.thenComparingInt(Counted::object);
          case OBJECT ->
              byHost.thenComparingInt(Counted::inObject).thenComparingInt(Counted::object);
          case SPAN ->
              Comparator.comparingInt(Counted::inObject)
                  .thenComparing(byHost)
                  .thenComparingInt(Counted::object);
        });
    return counted.stream().map(Counted::place).toList();
  }

  private static List<Counted> counted(List<Place> places, TopologyLevel objects) {
    Map<List<Integer>, Integer> seen = new HashMap<>();
    List<Counted> counted = new ArrayList<>();
    for (Place place : places) {
      int object = place.home.map(objects::indexOf).orElse(0);
      int onHost = seen.merge(List.of(place.host), 1, Integer::sum);
      int inObject = seen.merge(List.of(place.host, object), 1, Integer::sum);
      counted.add(new Counted(place, place.host, object, onHost, inObject));
    }
    return counted;
  }
}
