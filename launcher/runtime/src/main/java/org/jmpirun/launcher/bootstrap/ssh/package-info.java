/**
 * Starts agents through a remote shell, whose streams then carry the link: JSch, the ssh program, a
 * program of the user's choice, or a local shell.
 */
package org.jmpirun.launcher.bootstrap.ssh;
