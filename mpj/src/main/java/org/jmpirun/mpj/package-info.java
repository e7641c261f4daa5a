/** Starts a program that was written for MPJ Express. */
package org.jmpirun.mpj;
