package org.jmpirun.launcher.job.console;

import java.util.Arrays;
import org.jmpirun.base.RawText;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jspecify.annotations.Nullable;

/** Puts a rank's label before each of its lines in one destination. */
final class Labeller implements LineFormatter {
  private final RankPattern pattern;

  /** The latest output, if it ended within a line. */
  private AgentEvent.@Nullable Output unfinished;

  Labeller(String pattern, RankLocations locations) {
    this.pattern = new RankPattern(pattern, locations);
  }

  @Override
  public byte[] apply(AgentEvent.Output output) {
    byte[] text = output.bytes();
    if (pattern.text().isEmpty()) {
      return text;
    }
    byte[] label = RawText.encode(pattern.expand(output.rank(), output.stream()));
    byte[] labelled = new byte[1 + text.length + (1 + newlines(text)) * label.length];
    int length = 0;
    boolean continues =
        unfinished != null
            && unfinished.rank().equals(output.rank())
            && unfinished.stream() == output.stream();
    if (unfinished != null && !continues) {
      labelled[length++] = '\n';
    }
    boolean atLineStart = !continues;
    for (byte next : text) {
      if (atLineStart) {
        System.arraycopy(label, 0, labelled, length, label.length);
        length += label.length;
      }
      labelled[length++] = next;
      atLineStart = next == '\n';
    }
    unfinished = atLineStart ? null : output;
    return Arrays.copyOf(labelled, length);
  }

  private static int newlines(byte[] text) {
    int count = 0;
    for (byte next : text) {
      count += next == '\n' ? 1 : 0;
    }
    return count;
  }
}
