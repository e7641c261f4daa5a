package org.jmpirun.launcher.placement;

import java.util.Optional;

/**
 * What the lists of cores in the options come to.
 *
 * @param pinnedTo the cores that all ranks share, or take one each if {@code ordered}
 * @param limitedTo the only cores that the job may use
 */
record ListedCores(Optional<CoreList> pinnedTo, boolean ordered, Optional<CoreList> limitedTo) {
  /** Where other options lay the ranks out, a list can only say which cores they may use. */
  static ListedCores of(CpuRequest request, MapBy mapBy, Optional<BindTo> bindTo, boolean laidOut) {
    Optional<CoreList> listed =
        mapBy
            .cores()
            .map(list -> CoreList.parse("pe-list", list))
            .or(() -> request.pinnedTo().map(list -> CoreList.parse("--cpu-list", list)));
    boolean ordered =
        mapBy.has(MapBy.Modifier.ORDERED) || bindTo.filter(BindTo::ordered).isPresent();
    boolean isModifier = mapBy.cores().isPresent() && !mapBy.has(MapBy.Modifier.PINNED_TO_LIST);
    boolean pins = ordered || !(laidOut || isModifier);
    return new ListedCores(
        listed.filter(_ -> pins),
        ordered,
        listed
            .filter(_ -> !pins)
            .or(() -> request.limitedTo().map(list -> CoreList.parse("--allowed-cpus", list))));
  }
}
