/**
 * The agent's side of the recorder, the C library in {@code recorder/}: preloads it into ranks, and
 * reads the files that it counts into.
 */
package org.jmpirun.launcher.recorder;
