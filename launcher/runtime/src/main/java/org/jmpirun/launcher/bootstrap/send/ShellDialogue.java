package org.jmpirun.launcher.bootstrap.send;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jmpirun.base.RawText;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.RemoteShell.Session;
import org.jmpirun.launcher.bootstrap.StderrTail;

/**
 * Commands for a remote {@code /bin/sh}, and its answers. The shell reads ahead, so nothing may be
 * sent until it has answered the last command.
 */
public final class ShellDialogue {
  private static final int LONGEST_ANSWER = 64;
  private static final int PIECE_BYTES = 1 << 16;

  private final InputStream in;
  private final OutputStream out;
  private final StderrTail stderr;
  private final AtomicLong fileBytesSent;

  public ShellDialogue(Session session, StderrTail stderr, AtomicLong fileBytesSent) {
    in = new BufferedInputStream(session.stdout());
    out = session.stdin();
    this.stderr = stderr;
    this.fileBytesSent = fileBytesSent;
  }

  /** What follows the last answer. */
  public InputStream rest() {
    return in;
  }

  /**
   * Returns the answer to a command.
   *
   * @throws EOFException if the shell ends instead
   */
  public String ask(String command) throws IOException {
    try {
      out.write(RawText.encode(command + "\n"));
      out.flush();
    } catch (IOException endedAlready) {
      // What it printed says why.
    }
    return answer();
  }

  /** Sends a file to a command that is waiting for it. Returns false if the shell has ended. */
  boolean send(Path file) throws IOException {
    try (InputStream source = Files.newInputStream(file)) {
      for (byte[] piece = source.readNBytes(PIECE_BYTES);
          piece.length > 0;
          piece = source.readNBytes(PIECE_BYTES)) {
        try {
          out.write(piece);
          out.flush();
        } catch (IOException endedAlready) {
          return false;
        }
        fileBytesSent.addAndGet(piece.length);
      }
    }
    return true;
  }

  /** An answer is a line between two NULs. All else is a login script's, and goes to the tail. */
  String answer() throws IOException {
    StringBuilder text = null;
    for (int b = in.read(); b >= 0; b = in.read()) {
      if (b == 0 && text != null && text.toString().startsWith(AgentCommand.ANSWER_PREFIX)) {
        in.skipNBytes(1);
        return text.substring(AgentCommand.ANSWER_PREFIX.length());
      } else if (b == 0) {
        text = new StringBuilder();
      } else if (text != null && text.length() < LONGEST_ANSWER) {
        text.append((char) b);
      } else {
        stderr.write(b);
      }
    }
    throw new EOFException();
  }
}
