/**
 * Decides the host and the CPUs of every rank, from the allocation, the hosts' topologies and
 * options such as {@code --map-by}. It does no I/O.
 */
package org.jmpirun.launcher.placement;
