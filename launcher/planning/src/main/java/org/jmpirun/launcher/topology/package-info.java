/** A host's CPUs and the cores, caches, NUMA nodes and sockets that hold them. */
package org.jmpirun.launcher.topology;
