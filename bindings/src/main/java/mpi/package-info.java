/**
 * Open MPI's Java API, on any MPI library. Start with {@link mpi.MPI#Init} and {@link
 * mpi.MPI#COMM_WORLD}. The classes that are not public check arguments, manage memory and avoid the
 * libraries' faults.
 */
package mpi;
