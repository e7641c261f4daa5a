/**
 * Surveys each host's GPUs, assigns them to ranks, and runs the memory test of {@code jmpicheck}.
 */
package org.jmpirun.launcher.gpus;
