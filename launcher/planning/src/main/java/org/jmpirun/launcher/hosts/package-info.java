/**
 * Reads the host lists and host files that users write, and matches host names. It contacts no
 * host.
 */
package org.jmpirun.launcher.hosts;
