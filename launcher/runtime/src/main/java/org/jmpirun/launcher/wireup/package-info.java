/**
 * Lets ranks find each other in {@code MPI_Init}, through PMIx or PMI-1. Each host has a {@code
 * HostWireup}; what one host can't settle goes to the head's {@code Exchange}.
 */
package org.jmpirun.launcher.wireup;
