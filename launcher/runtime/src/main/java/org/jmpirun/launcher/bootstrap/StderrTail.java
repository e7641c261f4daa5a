package org.jmpirun.launcher.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;

/**
 * The last lines that a login shell, ssh or a task launcher printed beside the link. They stay out
 * of the job's output, and explain a failure.
 */
public final class StderrTail extends OutputStream {
  private static final int LONGEST_LINE = 2000;
  private static final int LINES_KEPT = 30;
  private static final int LINES_QUOTED = 3;

  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Deque<String> lines = new ArrayDeque<>();
  private final ThreadOwner owner;
  private final Consumer<String> listener;

  /** The listener hears each line. The owner is that of the thread that {@link #follow} starts. */
  public StderrTail(ThreadOwner owner, Consumer<String> listener) {
    this.owner = owner;
    this.listener = listener;
  }

  /** Reads the stream on a new thread, which ends with it. */
  Thread follow(InputStream source) {
    return owner.startThread(
        "stderr tail",
        () -> {
          try (source) {
            source.transferTo(this);
          } catch (IOException killed) { // The lines so far are all that there is.
          }
        });
  }

  @Override
  public synchronized void write(int b) {
    if (b == '\n' || line.size() == LONGEST_LINE) {
      endLine();
    }
    if (b != '\n') {
      line.write(b);
    }
  }

  public synchronized List<String> lines() {
    endLine();
    return List.copyOf(lines);
  }

  /** The last lines, as the end of a sentence, or nothing. */
  public String quotedTail() {
    List<String> all = lines();
    String last =
        String.join(" / ", all.subList(Math.max(0, all.size() - LINES_QUOTED), all.size()));
    return last.isEmpty() ? "" : ", saying \"" + last.replaceAll("\\p{Cntrl}", " ") + "\"";
  }

  private void endLine() {
    String text = line.toString(UTF_8).strip();
    line.reset();
    if (!text.isEmpty()) {
      lines.add(text);
      if (lines.size() > LINES_KEPT) {
        lines.remove();
      }
      listener.accept(text);
    }
  }
}
