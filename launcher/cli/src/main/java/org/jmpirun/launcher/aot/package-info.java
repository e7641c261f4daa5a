/** The training runs from which the JVM makes the launcher's ahead-of-time caches. */
package org.jmpirun.launcher.aot;
