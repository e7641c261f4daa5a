package org.jmpirun.launcher.hosts;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One word of a user's host list, {@code [user@]names[:slots]}, or a line of a host file. */
public record HostEntry(
    List<String> names, Optional<String> user, OptionalInt slots, HostSettings settings) {

  /** A name without a count gets {@code bareSlots}. */
  public static HostEntry parse(String word, OptionalInt bareSlots) {
    int at = word.lastIndexOf('@');
    Optional<String> user =
        at < 0 ? Optional.empty() : Optional.of(HostNames.user(word.substring(0, at)));
    String rest = word.substring(at + 1);
    int colon = rest.lastIndexOf(':');
    boolean colonIsInAddress = rest.indexOf(':') != colon && !rest.startsWith("]", colon - 1);
    if (colon < 0 || colonIsInAddress) {
      return new HostEntry(HostNames.expand(rest), user, bareSlots, HostSettings.NONE);
    }
    String count = rest.substring(colon + 1);
    boolean slotPerCore = count.equals("*") || count.equalsIgnoreCase("auto");
    return new HostEntry(
        HostNames.expand(rest.substring(0, colon)),
        user,
        slotPerCore
            ? OptionalInt.empty()
            : OptionalInt.of(
                HostListSyntax.number(count, "slot count, in " + HostListException.quote(word))),
        HostSettings.NONE);
  }

  public void addTo(HostTally tally) {
    for (String name : names) {
      tally.add(new Host(name, user, slots, List.of()).withSettings(settings));
    }
  }
}
