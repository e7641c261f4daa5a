package org.jmpirun.launcher.agent;

import java.nio.ByteBuffer;
import org.jmpirun.launcher.protocol.AgentEvent;

/**
 * Lets an agent in the head's own JVM print from the buffer that it read into. As an event, each
 * read would be copied twice and wake two more threads, which doubles the time of bulk output.
 */
@FunctionalInterface
public interface DirectOutput {
  DirectOutput NONE = (_, _) -> false;

  /**
   * Waits for as long as the job's reader takes. The answer is the same throughout an attempt.
   *
   * @return false, with the lines untouched, if the head wants them as an event
   */
  boolean print(AgentEvent.Stream stream, ByteBuffer lines);
}
