package org.jmpirun.launcher.scheduler;

/** A core by its socket and its place there. Both count from 0, in hwloc's logical order. */
public record SocketCore(int socket, int core) {}
