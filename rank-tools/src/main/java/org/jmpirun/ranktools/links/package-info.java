/** The program that {@code jmpicheck --fabric} runs as ranks, to time the links between hosts. */
package org.jmpirun.ranktools.links;
