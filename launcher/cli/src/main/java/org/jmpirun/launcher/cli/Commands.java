package org.jmpirun.launcher.cli;

import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.options.OptionHelp;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs the commands that picocli parses. */
public final class Commands {
  private Commands() {}

  /** Runs a picocli command to its end, and exits with its code. */
  public static void exitWith(CommandLine command, String[] arguments) {
    String name = command.getCommandName();
    OptionHelp.install(command);
    command.setParameterExceptionHandler((e, _) -> Failures.report(name, refusal(e)));
    command.setExecutionExceptionHandler((e, _, _) -> Failures.report(name, e));
    System.exit(command.execute(ThisProcess.arguments(arguments).toArray(String[]::new)));
  }

  /** Prints a notice or an error. */
  public static void say(String command, String message) {
    Failures.say(command, message);
  }

  static Refusal refusal(ParameterException mistake) {
    if (mistake.getCause() instanceof Refusal refusal) {
      return refusal;
    }
    String suggestion =
        mistake instanceof UnmatchedArgumentException e && !e.getSuggestions().isEmpty()
            ? " Did you mean " + String.join(" or ", e.getSuggestions()) + "?"
            : "";
    return Refusal.badInput(mistake.getMessage() + "." + suggestion + " See --help.");
  }
}
