/**
 * Starts all agents through a scheduler's task launcher, such as srun, and waits for them to call
 * back.
 */
package org.jmpirun.launcher.bootstrap.task;
