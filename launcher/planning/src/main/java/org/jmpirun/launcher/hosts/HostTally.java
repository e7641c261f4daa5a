package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.launcher.model.Limits;

/** Adds up the mentions of hosts, in order of first mention and within the limits. */
public final class HostTally {
  public static final int LARGEST_FILE_MEBIBYTES = 64;

  private final ThisHost thisHost;
  private final List<Host> hosts = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private long slotsSoFar;

  /** The index in {@link #hosts} of every slot that was mentioned. */
  private final List<Integer> slotOrder = new ArrayList<>();

  public HostTally(ThisHost thisHost) {
    this.thisHost = thisHost;
  }

  /** For messages. */
  public static String limits() {
    return String.format(
        Locale.ROOT, "the limits are %,d hosts and %,d slots", Limits.MAX_HOSTS, Limits.MAX_RANKS);
  }

  /** Counts a scheduler's mention, and returns the host's index. */
  public int add(String name, int slots) {
    return add(HostNames.single(name), Optional.empty(), OptionalInt.of(slots));
  }

  /** A mention without a count is worth one slot, unless it stays the only one. */
  public int add(String name, Optional<String> user, OptionalInt slots) {
    return add(new Host(name, user, slots, List.of()));
  }

  int add(Host mention) {
    String name = mention.name();
    OptionalInt slots = mention.slots();
    slotsSoFar += Math.max(1, slots.orElse(1));
    int index = indexes.computeIfAbsent(thisHost.keyOf(name), _ -> hosts.size());
    if (index >= Limits.MAX_HOSTS || slotsSoFar > Limits.MAX_RANKS) {
      throw new HostListException(
          "the list is too long at " + HostListException.quote(name) + "; " + limits());
    }
    slotOrder.addAll(Collections.nCopies(slots.orElse(1), index));
    if (index == hosts.size()) {
      hosts.add(mention);
    } else {
      hosts.set(index, sum(hosts.get(index), mention));
    }
    return index;
  }

  /** The hosts so far, less those that were given no slot. */
  public List<Host> hosts() {
    return hosts.stream().filter(host -> host.slots().orElse(1) > 0).toList();
  }

  /** For each slot in the order of mention, its index in {@link #hosts()}. */
  public List<Integer> slotOrder() {
    int[] kept = new int[hosts.size()];
    int next = 0;
    for (int i = 0; i < kept.length; i++) {
      kept[i] = hosts.get(i).slots().orElse(1) > 0 ? next++ : -1;
    }
    return slotOrder.stream().map(index -> kept[index]).toList();
  }

  private static Host sum(Host known, Host again) {
    if (known.user().isPresent()
        && again.user().isPresent()
        && !known.user().equals(again.user())) {
      throw new HostListException(
          "%s is listed for two users, %s and %s; keep one"
              .formatted(known.name(), known.user().get(), again.user().get()));
    }

    int slots = known.slots().orElse(1) + again.slots().orElse(1);
    return new Host(known.name(), known.user().or(again::user), OptionalInt.of(slots), List.of())
        .withSettings(known.settings().and(again.settings(), known.name()));
  }
}
