package org.jmpirun.launcher.hosts;

import java.util.Optional;

/**
 * A rank whose place the user spelled out.
 *
 * @param host a name, or {@code +n3} for the allocation's fourth host
 * @param cores as after a rank file's {@code slot=}
 */
public record ListedRank(
    String host, Optional<String> user, Optional<String> cores, HostSettings settings) {
  public ListedRank(String host, Optional<String> user, Optional<String> cores) {
    this(host, user, cores, HostSettings.NONE);
  }

  public static ListedRank on(Host host) {
    return new ListedRank(host.name(), host.user(), Optional.empty());
  }
}
