package org.jmpirun.launcher.placement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Where the user wants ranks, in the words given.
 *
 * @param programRanks each program's {@code -n}
 * @param rankList the option that lists each rank's host, as the allocation then does
 * @param ownHost empty unless this host is in a list that Open MPI would take too
 * @param distDevice the network card of {@code --map-by dist}, unless that names one
 * @param hardwareThreads whether each hardware thread counts as a core
 * @param environment the job's variables, with those that options set
 */
public record PlacementRequest(
    List<OptionalInt> programRanks,
    OptionalInt ranksPerHost,
    Optional<String> mapBy,
    Optional<String> bindTo,
    Optional<String> rankBy,
    Optional<String> rankList,
    Optional<OwnHost> ownHost,
    HostListSpelling spelling,
    Optional<String> distDevice,
    CpuRequest cpus,
    OptionalInt cpusPerRank,
    boolean oversubscribe,
    boolean forbidOversubscription,
    boolean hardwareThreads,
    Map<String, String> environment) {

  PlacementRequest withBindTo(String value) {
    return new PlacementRequest(
        programRanks,
        ranksPerHost,
        mapBy,
        Optional.of(value),
        rankBy,
        rankList,
        ownHost,
        spelling,
        distDevice,
        cpus,
        cpusPerRank,
        oversubscribe,
        forbidOversubscription,
        hardwareThreads,
        environment);
  }
}
