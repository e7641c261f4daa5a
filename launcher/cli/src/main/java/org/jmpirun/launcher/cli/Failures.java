package org.jmpirun.launcher.cli;

import java.nio.file.InvalidPathException;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;

/** Turns what stopped a command into a message and an exit code. */
final class Failures {
  private Failures() {}

  static void say(String command, String message) {
    System.err.println(command + ": " + message);
  }

  static int report(String command, Exception failure) {
    return switch (failure) {
      case Refusal refusal -> {
        say(command, refusal.getMessage());
        yield refusal.exitCode();
      }
      case InvalidPathException path -> {
        say(command, "the file name " + path.getInput() + " is not UTF-8. Use a link that is.");
        yield ExitCode.BAD_INPUT;
      }
      default -> {
        say(command, "internal error. Please report it with this trace:");
        failure.printStackTrace(System.err);
        yield ExitCode.LAUNCH_FAILED;
      }
    };
  }
}
