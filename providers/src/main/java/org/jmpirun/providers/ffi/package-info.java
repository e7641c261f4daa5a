/** The child JVM that loads an MPI library, libfabric or UCX and asks it about itself. */
package org.jmpirun.providers.ffi;
