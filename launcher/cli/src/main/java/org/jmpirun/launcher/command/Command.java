package org.jmpirun.launcher.command;

import java.io.IOException;
import java.util.List;
import org.jmpirun.base.Installation;

/** A command or a subcommand that users type. {@link Commands} runs it. */
public interface Command {
  Syntax syntax();

  /** Returns the exit code. */
  int run(Arguments arguments) throws IOException, InterruptedException;

  default List<Command> subcommands() {
    return List.of();
  }

  /** What {@code --version} prints after the command's name. */
  default String version(Arguments arguments) {
    return Installation.version();
  }
}
