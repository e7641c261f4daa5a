/** Sends the head's installation to hosts that have none. */
package org.jmpirun.launcher.bootstrap.send;
