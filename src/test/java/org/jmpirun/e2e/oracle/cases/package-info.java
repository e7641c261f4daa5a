/** The oracle's axes, and the cases that are drawn from them. */
package org.jmpirun.e2e.oracle.cases;
