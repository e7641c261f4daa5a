/** A job's stdin, stdout, stderr, output files and signals, and the threads that serve them. */
package org.jmpirun.launcher.job.console;
