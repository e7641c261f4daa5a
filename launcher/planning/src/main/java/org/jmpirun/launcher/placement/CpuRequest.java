package org.jmpirun.launcher.placement;

import java.util.Optional;

/**
 * The lists of cores that the user gave.
 *
 * @param pinnedTo every rank is pinned to all of these
 * @param limitedTo ranks are laid out as usual, but on these alone
 * @param physical whether a rank file has the operating system's CPU numbers
 */
public record CpuRequest(Optional<String> pinnedTo, Optional<String> limitedTo, boolean physical) {
  public static final CpuRequest NONE = new CpuRequest(Optional.empty(), Optional.empty(), false);
}
