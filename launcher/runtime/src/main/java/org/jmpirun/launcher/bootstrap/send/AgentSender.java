package org.jmpirun.launcher.bootstrap.send;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.ShellWords;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentCommand.StartError;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;

/**
 * Sends the head's installation to hosts that have none, and its Java runtime to those that have no
 * Java either. {@code libexec/receive.sh} is the other side, which keeps them for the next job.
 */
public final class AgentSender {
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Path home;
  private final Path runtime;
  private final String javaHomes;
  private final Map<String, String> environment;
  private final Map<String, FileBundle> bundles = new HashMap<>();
  private final Set<String> sentTo = new ConcurrentSkipListSet<>();

  /** Takes the command that did not find jmpirun, whose prefix is the head's own. */
  public AgentSender(AgentCommand command, Map<String, String> environment) {
    this.environment = environment;
    home = Path.of(command.prefix());
    runtime = home.resolve("runtime");
    javaHomes = command.javaHomes();
  }

  /** Sends through the host's own shell, and returns once the agent has greeted. */
  public void start(Host host, ShellDialogue shell) throws IOException {
    loadReceiver(shell);
    boolean sent = provide(shell, agentBundle());
    if (Files.isDirectory(runtime) && shell.ask("find_java").equals(AgentCommand.ABSENT)) {
      sent |= provide(shell, runtimeBundle());
    }
    if (sent) {
      sentTo.add(host.name());
    }
    shell.ask("start_agent");
  }

  /**
   * For hosts that no stream leads to: puts a copy in the head's own cache, which they must share.
   * Returns the command that runs the copy.
   */
  public AgentCommand copyToCache(List<Host> hosts, ThreadOwner owner) throws IOException {
    Path cacheHome = UserFolders.cacheHome(environment);
    StderrTail stderr = new StderrTail(owner, _ -> {});
    ChildProcess child = ChildProcess.piped(List.of(RemoteShell.COMMAND), environment, stderr);
    try (var _ = child.stdin()) {
      ShellDialogue shell = new ShellDialogue(child, stderr, new AtomicLong());
      loadReceiver(shell);
      Path copies =
          cacheHome.resolve(
              shell.ask("choose_shared_cache " + ShellWords.quote(cacheHome.toString())));
      boolean sent = provide(shell, agentBundle());
      String homes = javaHomes;
      if (Files.isDirectory(runtime)) {
        sent |= provide(shell, runtimeBundle());
        homes += ":" + copies.resolve(runtimeBundle().name());
      }
      if (sent) {
        hosts.forEach(host -> sentTo.add(host.name()));
      }
      return new AgentCommand(copies.resolve(agentBundle().name()).toString(), true, homes);
    } catch (EOFException ended) {
      child.awaitExit(LAST_WORDS);
      throw new StartFailure(
          StartError.reasonIn(stderr.lines())
              .orElse("jmpirun could not be copied to " + cacheHome + stderr.quotedTail()));
    }
  }

  /** The end of the report's line on the bootstrap. */
  public String describe() {
    return sentTo.isEmpty() ? "" : "; agent sent to " + HostMessages.names(List.copyOf(sentTo));
  }

  /** In braces, the shell has read all of the script before it runs any. */
  private void loadReceiver(ShellDialogue shell) throws IOException {
    shell.ask(
        "{\n%sjava_homes=%s\nhead_cache_home=%s\nanswer done\n}"
            .formatted(
                Files.readString(home.resolve("libexec/receive.sh")),
                ShellWords.quote(javaHomes),
                ShellWords.quote(environment.getOrDefault("XDG_CACHE_HOME", ""))));
  }

  /** Returns false if the shell's host had the files already. */
  private static boolean provide(ShellDialogue shell, FileBundle bundle) throws IOException {
    if (!shell
        .ask("provide " + bundle.name() + " " + bundle.listing())
        .equals(AgentCommand.ABSENT)) {
      return false;
    }
    for (Path file : bundle.files()) {
      if (!shell.send(file)) {
        break;
      }
    }
    shell.answer();
    return true;
  }

  private FileBundle agentBundle() throws IOException {
    return bundle("agent", home, "lib", "libexec", "etc");
  }

  private FileBundle runtimeBundle() throws IOException {
    return bundle("runtime", runtime, "");
  }

  private synchronized FileBundle bundle(String kind, Path root, String... folders)
      throws IOException {
    FileBundle bundle = bundles.get(kind);
    if (bundle == null) {
      List<Path> files = new ArrayList<>();
      for (String folder : folders) {
        try (Stream<Path> found = Files.walk(root.resolve(folder), FileVisitOption.FOLLOW_LINKS)) {
          // Start-up caches work only at the path where they were made.
          found
              .filter(
                  file -> Files.isRegularFile(file) && !file.startsWith(home.resolve("lib/aot")))
              .sorted()
              .forEach(files::add);
        }
      }
      bundle = FileBundle.of(kind, root, files);
      bundles.put(kind, bundle);
    }
    return bundle;
  }
}
