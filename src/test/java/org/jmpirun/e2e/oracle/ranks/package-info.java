/** The oracle's rank program: it makes each case's call and compares the outcome with the model. */
package org.jmpirun.e2e.oracle.ranks;
