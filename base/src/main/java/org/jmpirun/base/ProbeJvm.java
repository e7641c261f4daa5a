package org.jmpirun.base;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Asks one question of a child JVM that loads a native library, since such a library may crash,
 * hang or take over signal handlers. Both question and answer are in {@link RecordCodec}'s form.
 * The question is the child's input, and the answer is a line of its output, in Base64.
 *
 * @param main the child's main class, which calls {@link #serve}
 */
public record ProbeJvm<Q, A>(Class<?> main, Class<Q> questionType, Class<A> answerType) {
  /** Tells the answer from whatever the libraries print. */
  private static final String MARK = "jmpirun-probe ";

  /** A crash must leave neither a report nor a core file in the user's folder. */
  private static final List<String> QUIET_CRASH =
      List.of("-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash");

  /** Meant for the ranks' JVM, which may be another version. */
  private static final List<String> JVM_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** The answer is empty if the child crashed or reached the time limit; the run tells which. */
  public record Reply<A>(Optional<A> answer, TimedRun run) {}

  /** The child gets only the given variables, and ends with this process at the latest. */
  public Reply<A> ask(
      Q question, Map<String, String> environment, Duration limit, String... jvmOptions)
      throws IOException {
    List<String> command = new ArrayList<>(Installation.current().childJvm(main.getName()));
    command.addAll(1, QUIET_CRASH);
    command.addAll(1, List.of(jvmOptions));
    ProcessBuilder builder = ProcessBuilders.of(command, environment);
    builder.environment().keySet().removeAll(JVM_VARIABLES);
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process child = builder.start();
    try (OutputStream input = child.getOutputStream()) {
      input.write(RecordCodec.encode(questionType, question));
    } catch (IOException endedAlready) {
      // Its exit code is in the reply.
    }
    TimedRun run = TimedRun.await(child, limit);
    for (String line : run.out().lines().toList()) {
      if (line.startsWith(MARK)) {
        byte[] answer = Base64.getMimeDecoder().decode(line.substring(MARK.length()));
        return new Reply<>(Optional.of(RecordCodec.decode(answerType, answer)), run);
      }
    }
    return new Reply<>(Optional.empty(), run);
  }

  /** The child's side. It never returns. */
  public void serve(Function<Q, A> work) throws IOException {
    Q question = RecordCodec.decode(questionType, System.in.readAllBytes());
    ProcessHandle.current()
        .parent()
        .ifPresent(
            parent -> {
              var _ = parent.onExit().thenRun(() -> ThisProcess.exit(ExitCode.FAILURE));
            });
    byte[] answer = RecordCodec.encode(answerType, work.apply(question));
    System.out.println("\n" + MARK + Base64.getEncoder().encodeToString(answer));
    ThisProcess.exit(ExitCode.SUCCESS);
  }
}
