/**
 * The native layer under package {@code mpi} and the GPU library: loading an MPI library, its ABI,
 * calls to and from C, native memory, and the JDK's private parts. It is no part of the API.
 */
package mpi.ffi;
