package org.jmpirun.launcher.job.model;

import org.jmpirun.launcher.protocol.AgentEvent;

/** The work that a {@link JobController} leaves to other threads. No call may block its loop. */
public interface JobIo {
  /** Lets the hosts send output, once the events so far have been shown. */
  void allowOutput();

  void print(int host, AgentEvent.Output output);

  /** The host has dealt with the latest piece of stdin; if it is not open, it wants no more. */
  void inputTaken(int host, boolean open);

  /** The most of stdin that any of a finished host's ranks has read. */
  void inputRead(long bytes);

  void fileWritten(int host, int cost);

  /** The host takes no more stdin or files. */
  void stopFeeding(int host);

  /** Runs the action, on the loop, when all of the ranks' output has been written. */
  void flushOutput(Runnable then);

  /** Runs the action, on the loop, when all of our own messages have been written. */
  void flushMessages(Runnable then);

  /** Stops the head's process, as Ctrl-Z would have. It returns when the process is resumed. */
  void suspendHead();
}
