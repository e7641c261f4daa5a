package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.bootstrap.StderrTail;

/** A shell that runs over a JSch login. */
final class JschSession implements RemoteShell.Session {
  private final SshRoute route;
  private final ChannelExec channel;
  private final OutputStream stdin;
  private final CountDownLatch closed = new CountDownLatch(1);

  /** JSch's own streams poll, and break when a thread that used them ends. */
  private final Pipe stdout = Pipe.open();

  JschSession(JschLogins.Login login, StderrTail stderr, Duration limit) throws IOException {
    route = login.route();
    try {
      channel = (ChannelExec) login.session().openChannel("exec");
      channel.setCommand(RemoteShell.COMMAND);
      channel.setOutputStream(Channels.newOutputStream(stdout.sink()));
      channel.setErrStream(
          new OutputStream() {
            @Override
            public void write(int b) {
              stderr.write(b);
            }

            // JSch closes this stream last, after the exit status has come.
            @Override
            public void close() {
              closed.countDown();
            }
          });
      stdin = channel.getOutputStream();
      channel.connect(SshRoute.millis(limit));
    } catch (JSchException e) {
      kill();
      throw new StartFailure(
          "sshd started no command (" + e.getMessage() + "). Check that ssh can run one there");
    }
  }

  @Override
  public InputStream stdout() {
    return Channels.newInputStream(stdout.source());
  }

  @Override
  public OutputStream stdin() {
    return stdin;
  }

  @Override
  public OptionalInt awaitExit(Duration limit) {
    try {
      boolean ended = closed.await(limit.toNanos(), TimeUnit.NANOSECONDS);
      int status = channel.getExitStatus();
      return ended && status >= 0 ? OptionalInt.of(status) : OptionalInt.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return OptionalInt.empty();
    }
  }

  @Override
  public void kill() {
    route.close();
    Background.discard(stdout.sink());
  }
}
