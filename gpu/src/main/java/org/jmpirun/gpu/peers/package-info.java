/**
 * How the ranks of a communicator reach each other through host memory: by MPI messages or shared
 * memory, always with a time limit.
 */
package org.jmpirun.gpu.peers;
