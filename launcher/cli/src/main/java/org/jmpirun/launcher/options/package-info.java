/**
 * What the user asked for. {@link org.jmpirun.launcher.options.LaunchOptions} is the table of
 * options, where a new flag is one row. {@link org.jmpirun.launcher.options.Settings} gives each
 * option's value from the flags, the variables and the configuration files.
 */
package org.jmpirun.launcher.options;
