/**
 * A running job's state, its events, and the decisions that change it. Nothing here does I/O or
 * reads a clock, so tests can play the agents and the time.
 */
package org.jmpirun.launcher.job.model;
