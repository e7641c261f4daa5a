/**
 * Devices, kernels and device collectives for Java ranks. Start with {@link org.jmpirun.gpu.Device}
 * and {@link org.jmpirun.gpu.DeviceCommunicator}. The classes that are not public carry out the
 * collectives, with one {@code CollectiveEngine} for each back end. The subpackages are internal.
 */
package org.jmpirun.gpu;
