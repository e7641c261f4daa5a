/**
 * The flags and variables of Open MPI's, Hydra's and Intel MPI's launchers, in two tables that say
 * which of our options each becomes, or why it is ignored or refused.
 */
package org.jmpirun.launcher.compat;
