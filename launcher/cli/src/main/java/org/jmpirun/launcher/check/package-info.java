/** The {@code jmpicheck} command: compares hosts, and times the links between them. */
package org.jmpirun.launcher.check;
