/**
 * The {@code jmpirun} command: turns settings into a request, and takes a job through its survey,
 * plan, report and run. jmpicheck and jmpitune launch their jobs through it too.
 */
package org.jmpirun.launcher.run;
