package org.jmpirun.base;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code jmpirun} on behalf of another of our commands. */
public final class ChildJob {
  private ChildJob() {}

  /**
   * The job gets the user's own environment and standard error, and ends when this JVM does. Its
   * output is the caller's to read.
   */
  public static Process start(List<String> arguments) throws IOException {
    Process job =
        builder("bin/jmpirun", arguments)
            .inheritIO()
            .redirectOutput(ProcessBuilder.Redirect.PIPE)
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(job::destroy));
    return job;
  }

  /** With the user's own environment, for a caller that sees to the streams and the ending. */
  public static ProcessBuilder builder(String script, List<String> arguments) {
    List<String> words = new ArrayList<>(arguments);
    words.addFirst(Installation.current().home().resolve(script).toString());
    return ProcessBuilders.of(words, ThisProcess.environment());
  }
}
