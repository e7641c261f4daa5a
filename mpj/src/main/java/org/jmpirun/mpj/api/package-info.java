/**
 * The mpiJava 1.2 API as MPJ Express 0.44 has it. The build renames this package to {@code mpi}. In
 * these sources, {@code mpi.Comm} and its like are the bindings, called the engine, which the build
 * renames to {@code org.jmpirun.mpj.engine}.
 */
package org.jmpirun.mpj.api;
