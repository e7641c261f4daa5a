/** Runs generated launches under the five real launchers and under jmpirun, and compares them. */
package org.jmpirun.e2e.differential;
