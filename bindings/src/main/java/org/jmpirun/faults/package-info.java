/**
 * The one table of faults in MPI libraries and their cures. The launcher, tuning and the Java
 * bindings all read it, so it needs nothing but the JDK.
 */
package org.jmpirun.faults;
