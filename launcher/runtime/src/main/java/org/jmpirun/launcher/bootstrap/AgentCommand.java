package org.jmpirun.launcher.bootstrap;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ShellWords;

/**
 * How an agent is started on another host, and how it answers before the link begins.
 *
 * @param prefix where jmpirun is installed there
 * @param javaHomes where to look for Java first, separated by colons
 */
public record AgentCommand(String prefix, String javaHomes) {
  /** The line that ends whatever a login shell prints. It is the same in every version. */
  public static final String GREETING = "\0jmpirun agent ready\0";

  private static final String ERROR_PREFIX = "jmpirun-agent ";

  /** Why an agent could not start, in the words of {@code libexec/agent} or the agent itself. */
  public record StartError(String host, String reason) {
    public static Optional<StartError> in(String line) {
      int start = line.indexOf(ERROR_PREFIX);
      int colon = line.indexOf(": ", start);
      return start < 0 || colon < 0
          ? Optional.empty()
          : Optional.of(
              new StartError(
                  line.substring(start + ERROR_PREFIX.length(), colon), line.substring(colon + 2)));
    }

    public String line() {
      return ERROR_PREFIX + host + ": " + reason;
    }
  }

  public static AgentCommand of(BootstrapSettings settings, Map<String, String> environment) {
    String javaHomes =
        Stream.of(
                environment.getOrDefault("JMPIRUN_JAVA_HOME", ""),
                System.getProperty("java.home"),
                settings.java().orElse("").replaceFirst("/bin/java$", ""))
            .filter(home -> !home.isEmpty())
            .distinct()
            .collect(Collectors.joining(":"));
    return new AgentCommand(
        settings.prefix().orElseGet(() -> Installation.current().home().toString()), javaHomes);
  }

  public static byte[] greetingLine() {
    return (GREETING + "\n").getBytes(US_ASCII);
  }

  public List<String> words(List<String> arguments) {
    List<String> words = new ArrayList<>(List.of(program(), javaHomes));
    words.addAll(arguments);
    return words;
  }

  /**
   * What {@code /bin/sh} reads from its input. Sent this way, no word passes through the login
   * shell, whose quoting rules are unknown. It is one line, so the shell reads no further.
   */
  public String script() {
    String reason =
        "jmpirun is not installed in "
            + prefix
            + ". Install it there, or name its folder on the other hosts with --prefix";
    String error = new StartError("here", reason).line();
    return "if [ -x %s ]; then exec %s; else echo %s >&2; exit 127; fi\n"
        .formatted(
            ShellWords.quote(program()),
            ShellWords.join(words(List.of())),
            ShellWords.quote(error));
  }

  private String program() {
    return prefix + "/libexec/agent";
  }
}
