/**
 * Carries out the head's orders on one host. {@code Agent} decides; {@code HostJob} holds the job's
 * folders, and {@code HostAttempt} the ranks' processes, pipes and wire-up.
 */
package org.jmpirun.launcher.agent;
