/** Datatypes and operations as the MPI standard defines them, in plain Java with no use of MPI. */
package org.jmpirun.e2e.oracle.model;
