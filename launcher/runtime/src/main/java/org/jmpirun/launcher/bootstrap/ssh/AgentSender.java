package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.ShellWords;
import org.jmpirun.launcher.hosts.Host;

/**
 * Sends the head's installation to hosts that have none, and its Java runtime to those that have no
 * Java either. {@code libexec/receive.sh} is the other side, which keeps them for the next job.
 */
final class AgentSender {
  private static final String RUNTIME = "runtime";

  private final Path home;
  private final String javaHomes;
  private final Map<String, FileBundle> bundles = new HashMap<>();
  private final Set<String> sentTo = new ConcurrentSkipListSet<>();

  AgentSender(Path home, String javaHomes) {
    this.home = home;
    this.javaHomes = javaHomes;
  }

  /** Returns once the agent has greeted. */
  void start(Host host, ShellDialogue shell) throws IOException {
    // In braces, the shell has read all of the script before it runs any.
    shell.ask(
        "{\n%sjava_homes=%s\nanswer done\n}"
            .formatted(
                Files.readString(home.resolve("libexec/receive.sh")), ShellWords.quote(javaHomes)));
    provide(host, shell, bundle("agent", home, "lib", "libexec", "etc"));
    boolean hasRuntime = Files.isDirectory(home.resolve(RUNTIME));
    if (hasRuntime && shell.ask("find_java").equals("absent")) {
      provide(host, shell, bundle(RUNTIME, home.resolve(RUNTIME), ""));
    }
    shell.ask("start_agent");
  }

  /** The end of the report's line on the bootstrap. */
  String describe() {
    return sentTo.isEmpty() ? "" : "; agent sent to " + HostMessages.names(List.copyOf(sentTo));
  }

  private void provide(Host host, ShellDialogue shell, FileBundle bundle) throws IOException {
    if (shell.ask("provide " + bundle.name() + " " + bundle.listing()).equals("absent")) {
      for (Path file : bundle.files()) {
        if (!shell.send(file)) {
          break;
        }
      }
      shell.answer();
      sentTo.add(host.name());
    }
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
