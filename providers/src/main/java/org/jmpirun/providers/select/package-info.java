/**
 * Chooses one provider for the whole job from the hosts' surveys, and the variables that make the
 * MPI library use it. It does no I/O.
 */
package org.jmpirun.providers.select;
