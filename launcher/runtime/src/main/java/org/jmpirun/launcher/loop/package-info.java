/** The single-threaded event loop on which the head and each agent keep their state. */
package org.jmpirun.launcher.loop;
