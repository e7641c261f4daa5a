/** Calls to and from OpenPMIx's server library, and the layout of its structures. */
package org.jmpirun.launcher.wireup.ffi;
