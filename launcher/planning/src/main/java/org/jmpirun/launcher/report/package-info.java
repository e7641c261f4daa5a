/** Shows a plan to the user, as the start-up report or as JSON. */
package org.jmpirun.launcher.report;
