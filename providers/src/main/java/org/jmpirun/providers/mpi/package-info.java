/**
 * Finds the MPI library that a host's ranks will load, and learns its family, version and drivers.
 */
package org.jmpirun.providers.mpi;
