/**
 * The TLS connection by which an agent that has no private stream to its head calls it, and proves
 * that it belongs to the job.
 */
package org.jmpirun.launcher.bootstrap.callback;
