/**
 * Finds out where a host's ranks are, or where they died. JVMs are asked. Of a native rank the
 * agent copies registers and stacks, since Yama lets only an ancestor trace it; a child JVM then
 * unwinds the copies with libdw, so that a damaged binary can't take the agent down.
 */
package org.jmpirun.launcher.stacks;
