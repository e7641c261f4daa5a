package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.bootstrap.StartFailure;

/** Logs in to hosts with JSch, through jump hosts where the configuration says so. */
final class JschLogins implements AutoCloseable {
  private final KnownHosts knownHosts;
  private final Function<SshConfig, SshKeys> keys;
  private final Duration reachTimeout;
  private final Thread warmUp = CryptoWarmUp.start();

  /** One login for each chain of jump hosts, since sshd turns away many at once. */
  private final Map<List<SshConfig>, FutureTask<Login>> jumpHosts = new ConcurrentHashMap<>();

  /** A session, and what carries it. */
  record Login(Session session, SshRoute route) {}

  JschLogins(KnownHosts knownHosts, Function<SshConfig, SshKeys> keys, Duration reachTimeout) {
    this.knownHosts = knownHosts;
    this.keys = keys;
    this.reachTimeout = reachTimeout;
  }

  /** Takes the configurations of the jump hosts in order, then the target's own. */
  Login logIn(List<SshConfig> hops) throws IOException {
    SshConfig config = hops.getLast();
    if (keys.apply(config).offered().isEmpty()) {
      throw SshFault.REFUSED_LOGIN.failure();
    }
    List<KnownHostLine> known = knownHosts.about(config);
    SshRoute route =
        hops.size() == 1
            ? direct(config)
            : SshRoute.through(jumpHost(hops.subList(0, hops.size() - 1)), config, reachTimeout);
    HostKeyCheck keyCheck = new HostKeyCheck(knownHosts, config);
    try {
      Session session = session(config);
      SshAlgorithms.choose(session, config, known.stream().map(KnownHostLine::type).toList());
      session.setHostKeyRepository(keyCheck);
      session.setProxy(route);
      Threads.join(warmUp);
      session.connect(SshRoute.millis(reachTimeout));
      return new Login(session, route);
    } catch (JSchException e) {
      route.close();
      throw keyCheck.fault().<IOException>map(SshFault::failure).orElseGet(() -> explained(e));
    }
  }

  private Session session(SshConfig config) throws JSchException {
    JSch client = keys.apply(config).client();
    Session session = client.getSession(config.value("User"), config.hostName(), config.port());
    session.setDaemonThread(true);
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("PreferredAuthentications", "publickey");
    return session;
  }

  private SshRoute direct(SshConfig config) throws StartFailure {
    try {
      ConnectionAttempts attempts = new ConnectionAttempts(config, reachTimeout);
      attempts.awaitName();
      return attempts.connect(() -> SshRoute.direct(config, reachTimeout));
    } catch (UnknownHostException e) {
      throw SshFault.UNKNOWN_NAME.failure();
    } catch (IOException e) {
      String cause = IoFailures.reason(e);
      throw SshFault.in(cause)
          .map(SshFault::failure)
          .orElse(new StartFailure("unreachable: " + cause + ". Check that it is up"));
    }
  }

  private Session jumpHost(List<SshConfig> hops) throws IOException {
    FutureTask<Login> login =
        jumpHosts.computeIfAbsent(hops, _ -> new FutureTask<>(() -> logIn(hops)));
    login.run();
    try {
      return login.get().session();
    } catch (ExecutionException | InterruptedException e) {
      throw new StartFailure(
          "jump host "
              + hops.getLast().hostName()
              + ": "
              + (e.getCause() != null ? e.getCause() : e).getMessage());
    }
  }

  private static IOException explained(JSchException failure) {
    if (failure.getCause() instanceof SocketTimeoutException) {
      return SshFault.TIMED_OUT.failure();
    }
    String message = String.valueOf(failure.getMessage());
    String cure = "If the ssh program gets in, use --bootstrap openssh";
    return new StartFailure(
        message.startsWith("Auth ")
            ? SshFault.REFUSED_LOGIN.reason() + ". " + cure
            : "SSH failed (" + message + "). " + cure);
  }

  @Override
  public void close() {
    for (FutureTask<Login> login : jumpHosts.values()) {
      if (login.state() == Future.State.SUCCESS) {
        login.resultNow().route().close();
      }
    }
  }
}
