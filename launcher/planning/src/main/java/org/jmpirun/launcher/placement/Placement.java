package org.jmpirun.launcher.placement;

import java.util.List;
import org.jmpirun.launcher.model.RankMap;

/**
 * Where every rank runs.
 *
 * @param world names only the hosts that run ranks
 * @param programRanks how many consecutive ranks run each program
 * @param hosts one for each of the world's hosts
 * @param slots the total over the whole allocation
 */
public record Placement(
    RankMap world,
    List<Integer> programRanks,
    List<HostPlacement> hosts,
    int slots,
    List<String> notices) {}
