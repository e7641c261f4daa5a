package org.jmpirun.launcher.job.console;

import org.jmpirun.launcher.protocol.AgentEvent;

/** Dresses the ranks' lines for one destination. */
interface LineFormatter {
  byte[] apply(AgentEvent.Output output);

  /** What comes before all output. */
  default byte[] opening() {
    return new byte[0];
  }

  default byte[] closing() {
    return new byte[0];
  }
}
