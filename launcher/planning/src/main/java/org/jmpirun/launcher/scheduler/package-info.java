/**
 * The batch systems, one class each behind {@link org.jmpirun.launcher.scheduler.Scheduler}, and
 * the allocation: the hosts that a job may use.
 */
package org.jmpirun.launcher.scheduler;
