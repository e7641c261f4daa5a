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
 * @param maySend whether a host that lacks it there is sent the head's, as without --prefix
 * @param javaHomes where to look for Java first, separated by colons
 */
public record AgentCommand(String prefix, boolean maySend, String javaHomes) {
  /** The line that ends whatever a login shell prints. It is the same in every version. */
  public static final String GREETING = "\0jmpirun agent ready\0";

  /** How that line and the remote shell's own answers start, after the NUL. */
  public static final String ANSWER_PREFIX = "jmpirun ";

  /** What a host says in the agent's place if it lacks jmpirun, and may be sent it. */
  public static final String ABSENT = "absent";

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

    public static Optional<String> reasonIn(List<String> lines) {
      return lines.stream().flatMap(line -> in(line).stream()).map(StartError::reason).findFirst();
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
        settings.prefix().orElseGet(() -> Installation.current().home().toString()),
        settings.prefix().isEmpty(),
        javaHomes);
  }

  public static byte[] greetingLine() {
    return (GREETING + "\n").getBytes(US_ASCII);
  }

  /**
   * The command of a scheduler's task. On a host that may be sent jmpirun and lacks it, the task
   * says so and succeeds, since a failure could make the scheduler end the other tasks.
   *
   * @param nameVariable holds the scheduler's name for the host
   */
  public List<String> task(List<String> headAddress, Optional<String> nameVariable) {
    List<String> words = new ArrayList<>();
    if (maySend) {
      String host = nameVariable.map(name -> "$" + name).orElse("$(uname -n)");
      String check =
          "[ -x \"$0\" ] && exec \"$0\" \"$@\"; echo \"%s\" >&2"
              .formatted(new StartError(host, ABSENT).line());
      words.addAll(List.of(RemoteShell.COMMAND, "-c", check));
    }
    words.addAll(List.of(program(), javaHomes));
    words.addAll(headAddress);
    nameVariable.ifPresent(words::add);
    return words;
  }

  /**
   * What {@code /bin/sh} reads from its input. Sent this way, no word passes through the login
   * shell, whose quoting rules are unknown. It is one line, so the shell reads no further. The
   * answer is the agent's greeting, or {@link #ABSENT}.
   */
  public String script() {
    String reason =
        "jmpirun is not installed in "
            + prefix
            + ". Install it there, or name its folder on the other hosts with --prefix";
    String error = new StartError("here", reason).line();
    return "if [ -x %s ]; then exec %s; else %s; fi"
        .formatted(
            ShellWords.quote(program()),
            ShellWords.join(List.of(program(), javaHomes)),
            maySend
                ? "printf '\\0" + ANSWER_PREFIX + ABSENT + "\\0\\n'"
                : "echo " + ShellWords.quote(error) + " >&2; exit 127");
  }

  private String program() {
    return prefix + "/libexec/agent";
  }
}
