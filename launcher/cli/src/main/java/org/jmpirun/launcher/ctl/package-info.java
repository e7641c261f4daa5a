/** The {@code jmpictl} command, which looks into this user's running jobs and steers them. */
package org.jmpirun.launcher.ctl;
