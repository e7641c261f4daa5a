/** Reads the GPU kernel sources and manifests that {@code --kernel} names. */
package org.jmpirun.launcher.kernels;
