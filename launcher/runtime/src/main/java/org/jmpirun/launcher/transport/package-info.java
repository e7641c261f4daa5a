/**
 * Moves frames between the head and an agent, and notices when either falls silent. It knows no
 * message.
 */
package org.jmpirun.launcher.transport;
