package org.jmpirun.launcher.link;

/** What a link carries: an {@link Order} from the head or an {@link Event} from an agent. */
public interface Message {
  /**
   * Marks the messages that may be large, and those that must stay behind them. They keep their
   * order among themselves; all others overtake them.
   */
  interface Bulk {}
}
