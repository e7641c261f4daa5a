package org.jmpirun.launcher.wireup;

import org.jmpirun.launcher.model.RankId;

/** A process that a host is to start because a rank called {@code MPI_Comm_spawn}. */
public record SpawnedRank(
    RankId id, int worldSize, int localRank, int localSize, SpawnedProgram program) {}
