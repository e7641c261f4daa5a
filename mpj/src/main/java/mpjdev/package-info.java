/** The supertypes that MPJ Express gives {@code mpi.Status} and {@code mpi.MPIException}. */
package mpjdev;
