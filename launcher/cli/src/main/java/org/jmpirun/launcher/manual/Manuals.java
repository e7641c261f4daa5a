package org.jmpirun.launcher.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.launcher.check.JmpicheckCommand;
import org.jmpirun.launcher.cli.JmpirunHelp;
import org.jmpirun.launcher.tune.JmpituneCommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the commands' man pages and completion scripts into a package's {@code share} folder. */
public final class Manuals {
  private Manuals() {}

  public static void main(String[] arguments) throws IOException {
    Path pages = Files.createDirectories(Path.of(arguments[0], "man/man1"));
    Path completions =
        Files.createDirectories(Path.of(arguments[0], "bash-completion/completions"));
    for (CommandLine command :
        List.of(
            JmpirunHelp.commandLine(),
            JmpicheckCommand.commandLine(),
            JmpituneCommand.commandLine())) {
      String name = command.getCommandName();
      Files.writeString(pages.resolve(name + ".1"), ManPage.of(command.getCommandSpec()));
      Files.writeString(completions.resolve(name), AutoComplete.bash(name, command));
    }
    Files.writeString(pages.resolve("jmpijavac.1"), ManPage.of(jmpijavac()));
  }

  private static CommandSpec jmpijavac() {
    CommandSpec spec = CommandSpec.create().name("jmpijavac");
    spec.usageMessage()
        .header("Compiles Java MPI programs.")
        .customSynopsis("jmpijavac [javac options] FILE.java...")
        .description(
            "Runs javac of Java 25 with the packages mpi and org.jmpirun.gpu first on the class path.");
    return spec;
  }
}
