/**
 * The head's side of a launch. {@code Cluster} is the entry point: it reaches and surveys the
 * hosts, and runs a job on them.
 */
package org.jmpirun.launcher.job;
