/**
 * Chooses which variant of a job's {@code --kernel} sources each device gets. The launcher runs it.
 */
package org.jmpirun.gpu.kernels;
