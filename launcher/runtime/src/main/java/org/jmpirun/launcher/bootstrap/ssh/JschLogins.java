package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jmpirun.base.IoFailures;
import org.jmpirun.launcher.bootstrap.StartFailure;

/** Logs in to hosts with JSch, through jump hosts where the configuration says so. */
final class JschLogins implements AutoCloseable {
  private static final int MOST_JUMPS = 8;

  private final SshConfigs configs;
  private final Duration reachTimeout;
  private final Map<String, String> environment;
  private final KnownHosts knownHosts = new KnownHosts();
  private final Map<SshIdentities, JSch> clients = new ConcurrentHashMap<>();

  /** One login for each chain of jump hosts, since sshd turns away many at once. */
  private final Map<List<SshConfig>, FutureTask<Login>> jumpHosts = new ConcurrentHashMap<>();

  /** A session, and what carries it. */
  record Login(Session session, SshRoute route) {}

  /** The ssh program may succeed where JSch could not. */
  static final class BeyondJsch extends IOException {
    private static final long serialVersionUID = 1;
    static final String REFUSED_KEYS = "JSch's keys were refused";

    BeyondJsch(String cause) {
      super(cause);
    }
  }

  JschLogins(SshConfigs configs, Duration reachTimeout, Map<String, String> environment) {
    this.configs = configs;
    this.reachTimeout = reachTimeout;
    this.environment = environment;
  }

  Login logIn(SshTarget target) throws IOException {
    return logIn(hops(target, Optional.empty(), 0));
  }

  /** The configurations of the jump hosts in order, then the target's own. */
  private List<SshConfig> hops(SshTarget target, Optional<String> earlierJumps, int depth)
      throws IOException {
    SshConfig config = configs.of(target);
    Optional<String> beyond = config.beyondJsch();
    if (beyond.isPresent()) {
      throw new BeyondJsch(beyond.get());
    }
    if (earlierJumps.isEmpty() && !config.isOn("ProxyJump")) {
      return List.of(config);
    }
    if (depth == MOST_JUMPS) {
      throw new StartFailure("its ProxyJump leads in a circle. Correct the SSH configuration");
    }
    String jumps = earlierJumps.orElse(config.value("ProxyJump"));
    int comma = jumps.lastIndexOf(',');
    SshTarget last =
        SshTarget.ofJump(jumps.substring(comma + 1)).orElseThrow(() -> new BeyondJsch("ProxyJump"));
    Optional<String> before = comma < 0 ? Optional.empty() : Optional.of(jumps.substring(0, comma));
    List<SshConfig> hops = new ArrayList<>(hops(last, before, depth + 1));
    hops.add(config);
    return hops;
  }

  private Login logIn(List<SshConfig> hops) throws IOException {
    SshConfig config = hops.getLast();
    List<KnownHostLine> known = knownHosts.about(config);
    if (known.stream().anyMatch(line -> line.marker().equals("@cert-authority"))) {
      throw new BeyondJsch("@cert-authority in known_hosts");
    }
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
      session.connect(SshRoute.millis(reachTimeout));
      return new Login(session, route);
    } catch (JSchException e) {
      route.close();
      throw keyCheck.fault().<IOException>map(SshFault::failure).orElseGet(() -> explained(e));
    }
  }

  private Session session(SshConfig config) throws JSchException {
    JSch client =
        clients.computeIfAbsent(SshIdentities.of(config, environment), SshIdentities::load);
    Session session = client.getSession(config.value("User"), config.hostName(), config.port());
    session.setDaemonThread(true);
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("PreferredAuthentications", "publickey");
    return session;
  }

  private SshRoute direct(SshConfig config) throws StartFailure {
    try {
      return SshRoute.direct(config, reachTimeout);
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
      if (e.getCause() instanceof BeyondJsch beyond) {
        throw beyond;
      }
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
    return new BeyondJsch(
        message.startsWith("Auth ") ? BeyondJsch.REFUSED_KEYS : "JSch failed (" + message + ")");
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
