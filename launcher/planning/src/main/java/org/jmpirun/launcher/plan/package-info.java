/**
 * Turns the request and the hosts' surveys into an immutable plan, which the report prints and the
 * agents carry out. It does no I/O.
 */
package org.jmpirun.launcher.plan;
