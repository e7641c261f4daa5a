/**
 * What the launcher's modules share: errors and exit codes, users' text files, child processes and
 * threads, and the codec for records. Nothing here knows of MPI.
 */
package org.jmpirun.base;
