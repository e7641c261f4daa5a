/**
 * A provider is what carries a job's messages, such as verbs or tcp. Here are the user's request
 * and the cached probe of native libraries. Package {@code mpi} finds the library, {@code fabric}
 * surveys the hardware, and {@code select} chooses.
 */
package org.jmpirun.providers;
