/** Calls hwloc. */
package org.jmpirun.launcher.topology.ffi;
