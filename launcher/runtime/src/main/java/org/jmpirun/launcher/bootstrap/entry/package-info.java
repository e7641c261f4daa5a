/**
 * Where bootstrapping begins: the head's choice of a way to start agents, and the agent's main
 * class.
 */
package org.jmpirun.launcher.bootstrap.entry;
