/** The tests of a device's memory that {@code jmpicheck --gpu-memory} runs. */
package org.jmpirun.gpu.health;
