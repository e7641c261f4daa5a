/** Writes the commands' man pages and completion scripts when a release is packed. */
package org.jmpirun.launcher.manual;
