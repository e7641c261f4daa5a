/** The program that jmpitune runs as ranks, to time collectives and check their results. */
package org.jmpirun.ranktools.collectives;
