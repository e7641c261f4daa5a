/** Calls elfutils' libdw: unwinding, symbols and source lines. Only the unwinder's JVM loads it. */
package org.jmpirun.launcher.stacks.ffi;
