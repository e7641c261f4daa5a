/** Turns kernel source into code for one device, through a cache on disk. */
package org.jmpirun.gpu.compiler;
