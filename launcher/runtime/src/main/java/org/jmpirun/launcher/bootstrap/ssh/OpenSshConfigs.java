package org.jmpirun.launcher.bootstrap.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jmpirun.base.TimedRun;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.StartFailure;

/**
 * Asks {@code ssh -G}, which alone reads Include and Match as ssh does. Hosts that the
 * configuration files can't tell apart share one answer.
 */
final class OpenSshConfigs implements SshConfigs {
  private static final String READING = "debug1: Reading configuration data ";
  private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

  /** With any of these, settings can depend on a host's name by more than Host lines. */
  private static final Pattern BY_NAME =
      Pattern.compile("(?i)^match\\b(?!( final)? all$)|canonicalizehostname|%|\\$|\"");

  private final List<String> ssh;
  private final Map<String, String> environment;
  private final List<String> hostPatterns = new ArrayList<>();
  private final Map<List<String>, SshConfig> bySignature = new HashMap<>();
  private boolean filesKnown;
  private boolean dependsOnName;

  OpenSshConfigs(List<String> ssh, Map<String, String> environment) {
    this.ssh = ssh;
    this.environment = environment;
    dependsOnName = ssh.stream().skip(1).anyMatch(word -> BY_NAME.matcher(word).find());
  }

  @Override
  public SshConfig of(SshTarget target) throws IOException {
    synchronized (this) {
      if (!filesKnown) {
        List<String> files = new ArrayList<>();
        SshConfig first = ask(target, files);
        for (String file : files) {
          scan(new String(Files.readAllBytes(Path.of(file)), UTF_8));
        }
        filesKnown = true;
        return remember(target, first);
      }
      SshConfig alike = bySignature.get(signature(target));
      if (alike != null) {
        return dependsOnName ? alike : alike.with("HostName", lowerCase(target.name()));
      }
    }
    return remember(target, ask(target, new ArrayList<>()));
  }

  private synchronized SshConfig remember(SshTarget target, SshConfig config) {
    boolean renamed = !config.hostName().equals(lowerCase(target.name()));
    if (dependsOnName || !renamed) {
      bySignature.put(signature(target), config);
    }
    return config;
  }

  /** What the configuration files can tell about a target. Equal ones get equal settings. */
  private List<String> signature(SshTarget target) {
    List<String> signature = new ArrayList<>(target.options());
    if (dependsOnName) {
      signature.add(target.name());
    }
    // After "Match final", ssh reads the files again with the name in lower case.
    for (String name : List.of(target.name(), lowerCase(target.name()))) {
      signature.add(
          hostPatterns.stream().filter(p -> HostPatterns.matches(p, name)).toList().toString());
    }
    return signature;
  }

  private void scan(String text) {
    for (String line : text.lines().map(String::strip).filter(l -> !l.startsWith("#")).toList()) {
      List<String> words = List.of(line.split("[\\s=]+", -1));
      dependsOnName |= BY_NAME.matcher(line).find();
      if (words.getFirst().equalsIgnoreCase("Host")) {
        words.stream().skip(1).map(word -> word.replace("!", "")).forEach(hostPatterns::add);
      } else if (words.getFirst().equalsIgnoreCase("HostName")) {
        // A host that is given its own name must not pass for one that is given none.
        words.stream().skip(1).map(OpenSshConfigs::lowerCase).forEach(hostPatterns::add);
      }
    }
  }

  private SshConfig ask(SshTarget target, List<String> filesRead) throws IOException {
    List<String> words = new ArrayList<>(ssh);
    words.addAll(target.options());
    words.addAll(List.of("-G", "-T", "-v", target.name()));
    TimedRun run = TimedRun.of(ChildProcess.builder(words, environment), TIME_LIMIT);
    run.err()
        .lines()
        .filter(line -> line.startsWith(READING))
        .forEach(line -> filesRead.add(line.substring(READING.length())));
    if (run.exitCode().isEmpty()) {
      throw new StartFailure("ssh -G does not finish. Look for a Match exec that waits");
    }
    if (!run.succeeded()) {
      List<String> errors =
          run.err().lines().filter(line -> !line.matches("debug\\d: .*|OpenSSH_.*|")).toList();
      throw new StartFailure(
          "ssh rejects its configuration: " + String.join(" / ", errors) + ". Correct that");
    }
    Map<String, List<String>> values = new HashMap<>();
    for (String line : run.out().lines().toList()) {
      String[] pair = line.split(" ", 2);
      values.computeIfAbsent(pair[0], _ -> new ArrayList<>()).add(pair[pair.length - 1]);
    }
    return new SshConfig(values);
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
