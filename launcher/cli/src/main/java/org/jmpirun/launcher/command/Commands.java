package org.jmpirun.launcher.command;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.posix.Signal;

/** Runs a command, and turns what stops it into a message and an exit code. */
public final class Commands {
  private Commands() {}

  public static int run(Command command, List<String> words) {
    String name = command.syntax().name();
    StandardOutput output = StandardOutput.install();
    int code = run(name, command, words);
    return output.failure().map(failure -> outputLost(name, failure, code)).orElse(code);
  }

  private static int outputLost(String name, IOException failure, int code) {
    String reason = IoFailures.reason(failure);
    // A reader that has left, as under `| head`, gets no comment from shells either.
    boolean readerLeft = reason.equals("Broken pipe");
    if (!readerLeft) {
      say(name, "cannot write to standard output: " + reason + ". Send it elsewhere.");
    }
    int own = readerLeft ? ExitCode.ofSignal(Signal.PIPE.number()) : ExitCode.FAILURE;
    return code == ExitCode.SUCCESS ? own : code;
  }

  private static int run(String name, Command command, List<String> words) {
    try {
      Arguments arguments = CommandParser.parse(command, words);
      arguments.notices().forEach(notice -> say(name, notice));
      if (arguments.flags().isOn(Syntax.VERSION)) {
        System.out.println(name + " " + command.version(arguments));
      } else if (arguments.flags().isOn(Syntax.HELP)) {
        CommandHelp.print(arguments.command());
      } else {
        return arguments.command().run(arguments);
      }
      return ExitCode.SUCCESS;
    } catch (Refusal refusal) {
      say(name, refusal.getMessage());
      return refusal.exitCode();
    } catch (InvalidPathException path) {
      say(name, "the file name " + path.getInput() + " is not UTF-8. Use a link that is.");
      return ExitCode.BAD_INPUT;
    } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError failure) {
      Exhaustion.explain(failure)
          .ifPresentOrElse(
              explanation -> say(name, explanation),
              () -> {
                say(name, "internal error. Please report it with this trace:");
                failure.printStackTrace(System.err);
              });
      return ExitCode.LAUNCH_FAILED;
    }
  }

  /** Prints a notice or an error. */
  public static void say(String command, String message) {
    System.err.println(command + ": " + message);
  }
}
