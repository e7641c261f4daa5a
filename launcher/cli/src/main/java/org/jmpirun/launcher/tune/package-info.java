/**
 * The {@code jmpitune} command and its subcommands: runs the jobs that the tuning module's search
 * and comparison ask for, and writes their results.
 */
package org.jmpirun.launcher.tune;
