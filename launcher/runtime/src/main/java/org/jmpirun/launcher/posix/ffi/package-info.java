/** Calls to the C library: descriptors, {@code poll}, {@code posix_spawn}, signals and limits. */
package org.jmpirun.launcher.posix.ffi;
