/**
 * Both ends of a job's control socket, through which {@code jmpictl} asks the head. A request is a
 * few words and an answer is text or JSON, so that a newer jmpictl still reaches a long-running
 * job.
 */
package org.jmpirun.launcher.control;
