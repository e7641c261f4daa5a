/** Knows which rules would break a legal program, and which promises make them safe. */
package org.jmpirun.tuning.safety;
