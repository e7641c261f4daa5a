package org.jmpirun.launcher.protocol;

/**
 * Marks the messages that may be large, and those that must stay behind them. They keep their order
 * among themselves; all others overtake them.
 */
interface Bulk {}
