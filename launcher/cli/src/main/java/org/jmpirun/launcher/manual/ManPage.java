package org.jmpirun.launcher.manual;

import java.util.List;
import java.util.Locale;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.options.Option;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Renders picocli's model of a command as roff. picocli's own generator needs Asciidoctor. */
final class ManPage {
  private final StringBuilder page = new StringBuilder();

  private ManPage() {}

  static String of(CommandSpec command) {
    ManPage man = new ManPage();
    String title = command.name().toUpperCase(Locale.ROOT);
    man.request(".TH " + title + " 1 \"\" \"jmpirun " + Installation.version() + "\"");
    // Hyphenation would break the names of options and variables.
    man.request(".nh\n.ad l\n.SH NAME");
    man.text(command.name() + " - " + summary(command));
    man.describe(command, ".SH SYNOPSIS");
    for (CommandLine subcommand : command.subcommands().values()) {
      CommandSpec spec = subcommand.getCommandSpec();
      man.describe(spec, ".SH " + spec.qualifiedName().toUpperCase(Locale.ROOT));
    }
    man.request(".SH SEE ALSO");
    man.text("jmpirun(1), jmpitune(1), jmpicheck(1), and the docs folder of the installation.");
    return man.page.toString();
  }

  private static String summary(CommandSpec command) {
    String[] header = command.usageMessage().header();
    return (header.length > 0 ? header : command.usageMessage().description())[0].formatted();
  }

  private void describe(CommandSpec command, String heading) {
    request(heading);
    request(".nf");
    String synopsis = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF)).synopsis(0);
    synopsis.lines().map(String::strip).forEach(this::text);
    request(".fi\n.PP");
    text(String.join(" ", command.usageMessage().description()).formatted());
    for (ArgSpec argument : command.args()) {
      if (!argument.hidden()) {
        describe(argument);
      }
    }
  }

  private void describe(ArgSpec argument) {
    String names = argument instanceof OptionSpec option ? String.join(", ", option.names()) : "";
    String value = argument.arity().max() > 0 ? argument.paramLabel() : "";
    request(".TP\n\\fB" + escaped(names) + "\\fR \\fI" + escaped(value) + "\\fR");
    text(String.join(" ", argument.description()));
    List<String> variables =
        argument.userObject() instanceof Option option ? option.variables() : List.of();
    if (!variables.isEmpty()) {
      text("Environment: " + String.join(", ", variables) + ".");
    }
  }

  private void request(String roff) {
    page.append(roff).append('\n');
  }

  /** The empty glyph in front keeps a leading dot or quote from being read as a request. */
  private void text(String text) {
    text.lines().forEach(line -> request("\\&" + escaped(line)));
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-");
  }
}
