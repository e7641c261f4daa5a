/**
 * What all commands share: the parser of their command lines, their help, and the way they report a
 * failure. Each command implements {@link org.jmpirun.launcher.command.Command} in a package of its
 * own.
 */
package org.jmpirun.launcher.command;
