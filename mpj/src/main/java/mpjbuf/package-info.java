/** As much of MPJ Express's buffers as {@code Comm.Pack} and {@code MPI.PACKED} need. */
package mpjbuf;
