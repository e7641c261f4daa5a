package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Adds up the mentions of hosts, in order of first mention and within the limits. */
final class HostTally {
  static final int MOST_HOSTS = 100_000;
  static final int MOST_SLOTS = 1_000_000;
  static final int LARGEST_FILE_MEBIBYTES = 64;
  static final String LIMITS = "the limits are 100,000 hosts and 1,000,000 slots";

  private final ThisHost thisHost;
  private final List<Host> hosts = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private long slotsSoFar;

  HostTally(ThisHost thisHost) {
    this.thisHost = thisHost;
  }

  /** Counts a scheduler's mention, and returns the host's index. */
  int add(String name, int slots) {
    return add(HostNames.single(name), Optional.empty(), OptionalInt.of(slots));
  }

  /** A mention without a count is worth one slot, unless it stays the only one. */
  int add(String name, Optional<String> user, OptionalInt slots) {
    slotsSoFar += Math.max(1, slots.orElse(1));
    int index = indexes.computeIfAbsent(thisHost.keyOf(name), _ -> hosts.size());
    if (index >= MOST_HOSTS || slotsSoFar > MOST_SLOTS) {
      throw new BadEntry("the list is too long at " + BadEntry.quote(name) + "; " + LIMITS);
    }
    Host mention = new Host(name, user, slots, List.of());
    if (index == hosts.size()) {
      hosts.add(mention);
    } else {
      hosts.set(index, sum(hosts.get(index), mention));
    }
    return index;
  }

  /** The hosts so far, less those that were given no slot. */
  List<Host> hosts() {
    return hosts.stream().filter(host -> host.slots().orElse(1) > 0).toList();
  }

  private static Host sum(Host known, Host again) {
    if (known.user().isPresent()
        && again.user().isPresent()
        && !known.user().equals(again.user())) {
      throw new BadEntry(
          "%s is listed for two users, %s and %s; keep one"
              .formatted(known.name(), known.user().get(), again.user().get()));
    }
    int slots = known.slots().orElse(1) + again.slots().orElse(1);
    return new Host(known.name(), known.user().or(again::user), OptionalInt.of(slots), List.of());
  }
}
