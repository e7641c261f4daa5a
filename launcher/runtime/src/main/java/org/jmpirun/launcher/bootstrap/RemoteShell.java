package org.jmpirun.launcher.bootstrap;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.OptionalInt;
import org.jmpirun.launcher.hosts.Host;

/** A way to run {@code /bin/sh} on a host, with private streams to it. */
public interface RemoteShell extends AutoCloseable {
  /** One word, so every login shell reads it alike. */
  String COMMAND = "/bin/sh";

  Session open(Host host, StderrTail stderr) throws IOException;

  /** How much longer than usual it may take to reach this host, because it tries again. */
  default Duration retryTime(Host host) throws IOException {
    return Duration.ZERO;
  }

  String describe();

  @Override
  default void close() {}

  /** One running shell. */
  public interface Session {
    InputStream stdout();

    OutputStream stdin();

    /** Its exit code, once it has ended and its stderr is read; empty if that takes too long. */
    OptionalInt awaitExit(Duration limit);

    /** Never blocks, and wakes the threads that read or write. */
    void kill();
  }
}
