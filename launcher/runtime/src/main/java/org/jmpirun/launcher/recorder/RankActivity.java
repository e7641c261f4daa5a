package org.jmpirun.launcher.recorder;

import java.util.List;

/**
 * What a rank is doing in MPI at one moment.
 *
 * @param pid the process that called MPI_Init, which may be a wrapper script's child
 * @param initThread the kernel's id of the thread that did
 * @param seconds since MPI_Init returned, until MPI_Finalize was called
 * @param mpiSeconds the part of that with at least one thread in MPI, the present calls included
 * @param calls one for each thread that is in MPI
 */
public record RankActivity(
    int pid,
    int initThread,
    double seconds,
    double mpiSeconds,
    long callsBegun,
    List<PresentCall> calls) {}
