/** Finds a job's tuning file, and decides once what every rank gets from it. */
package org.jmpirun.tuning;
