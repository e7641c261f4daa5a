package org.jmpirun.launcher.hosts;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The hosts that a user named.
 *
 * @param hosts each value of {@code --hosts}, as typed
 * @param slotPerMention each value of {@code -H}, as typed
 */
public record HostOptions(
    List<String> hosts, List<String> slotPerMention, Optional<Path> hostFile) {
  public static final HostOptions NONE = new HostOptions(List.of(), List.of(), Optional.empty());
}
