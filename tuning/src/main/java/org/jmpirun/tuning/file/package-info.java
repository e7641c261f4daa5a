/** Reads, validates and writes tuning files. */
package org.jmpirun.tuning.file;
