package org.jmpirun.launcher.placement;

import java.util.List;

/**
 * One host's ranks.
 *
 * @param allocationIndex the host's place in the allocation and in the list of topologies
 * @param pins one for each local rank; hosts that are alike share the list
 * @param oversubscribed whether ranks compete for CPUs, and so should yield when idle
 */
public record HostPlacement(int allocationIndex, List<Pin> pins, boolean oversubscribed) {}
