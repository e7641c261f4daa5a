/** The oracle's runner: the matrix of jobs, and how each is launched and watched. */
package org.jmpirun.e2e.oracle;
