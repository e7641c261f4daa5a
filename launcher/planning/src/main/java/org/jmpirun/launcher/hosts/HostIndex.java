package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds hosts by name, where one side may write a domain that the other leaves out. */
public final class HostIndex {
  private final ThisHost thisHost;
  private final Map<String, Host> byName = new HashMap<>();
  private final Map<String, List<Host>> byFirstLabel = new HashMap<>();

  public HostIndex(List<Host> hosts, ThisHost thisHost) {
    this.thisHost = thisHost;
    for (Host host : hosts) {
      String key = thisHost.keyOf(host.name());
      byName.put(key, host);
      byFirstLabel.computeIfAbsent(firstLabel(key), _ -> new ArrayList<>()).add(host);
    }
  }

  /** The host of that name, or the only one that differs from it by having a domain or none. */
  public Optional<Host> find(String name) {
    String key = thisHost.keyOf(name);
    String label = firstLabel(key);
    if (byName.containsKey(key)) {
      return Optional.of(byName.get(key));
    }
    List<Host> alike = byFirstLabel.getOrDefault(label, List.of());
    return alike.size() == 1 && (key.equals(label) || byName.containsKey(label))
        ? Optional.of(alike.getFirst())
        : Optional.empty();
  }

  private static String firstLabel(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? name : name.substring(0, dot);
  }
}
