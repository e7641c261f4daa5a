package org.jmpirun.launcher.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.launcher.check.JmpicheckCommand;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.CommandHelp;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.ctl.JmpictlCommand;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.jmpirun.launcher.tune.JmpituneCommand;
import picocli.AutoComplete;

/** Writes the commands' man pages and completion scripts into a package's {@code share} folder. */
public final class Manuals {
  private static final Syntax JMPIJAVAC =
      new Syntax(
          "jmpijavac",
          "Compiles Java MPI programs.",
          List.of("jmpijavac [javac options] FILE.java..."),
          "Runs javac of Java 25 with the packages mpi and org.jmpirun.gpu first on the class path.",
          Syntax.Operands.FILES,
          List.of());

  private Manuals() {}

  public static void main(String[] arguments) throws IOException {
    Path pages = Files.createDirectories(Path.of(arguments[0], "man/man1"));
    Path completions =
        Files.createDirectories(Path.of(arguments[0], "bash-completion/completions"));
    for (Command command :
        List.of(
            new JmpirunCommand(),
            new JmpictlCommand(),
            new JmpicheckCommand(),
            new JmpituneCommand())) {
      Syntax syntax = command.syntax();
      String name = syntax.name();
      Files.writeString(
          pages.resolve(name + ".1"), ManPage.of(syntax, syntax.options(), command.subcommands()));
      Files.writeString(
          completions.resolve(name), AutoComplete.bash(name, CommandHelp.model(command)));
    }
    Files.writeString(pages.resolve("jmpijavac.1"), ManPage.of(JMPIJAVAC, List.of(), List.of()));
  }
}
