/** Child processes, signals and sockets, as far as the JDK does not reach them. */
package org.jmpirun.launcher.posix;
