/**
 * Starts an agent on each other host, and hands the head a channel to it. Here are the interface
 * and what all ways of starting share; packages {@code ssh} and {@code task} are the ways.
 */
package org.jmpirun.launcher.bootstrap;
