package org.jmpirun.launcher.recorder;

import java.util.List;

/**
 * The MPI call that a thread is in.
 *
 * @param thread the kernel's id
 * @param seconds in it so far
 * @param operations what it waits for. MPI_Waitall lists the requests that have completed during
 *     the call too.
 * @param moreOperations how many others there are, for which the recorder had no room
 */
public record PresentCall(
    String name, int thread, double seconds, List<Operation> operations, int moreOperations) {}
