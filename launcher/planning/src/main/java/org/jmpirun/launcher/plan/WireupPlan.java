package org.jmpirun.launcher.plan;

import java.util.List;

/**
 * How a host's ranks find their peers.
 *
 * @param pmixLibraries paths or sonames of libpmix, best first; none where PMIx is not offered
 * @param pmixRequired whether the ranks are known to need PMIx, so that its absence is an error
 * @param pmi1 whether PMI-1 is offered
 * @param oversubscribed whether the host runs more ranks than it has cores
 * @param universeSize the value of {@code MPI_UNIVERSE_SIZE}, or {@link SlotRequest#INFINITE}
 */
public record WireupPlan(
    List<String> pmixLibraries,
    boolean pmixRequired,
    boolean pmi1,
    boolean oversubscribed,
    int universeSize) {}
