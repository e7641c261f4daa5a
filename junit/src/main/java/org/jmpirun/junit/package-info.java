/**
 * JUnit tests that run on several ranks: see {@link org.jmpirun.junit.MpiTest}. The JVM that JUnit
 * starts in, called the driver, launches the ranks and gives their verdict as its own.
 */
package org.jmpirun.junit;
