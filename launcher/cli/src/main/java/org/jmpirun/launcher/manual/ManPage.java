package org.jmpirun.launcher.manual;

import java.util.List;
import java.util.Locale;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.options.Option;

/** Renders a command's syntax as roff. picocli's generator would need Asciidoctor. */
final class ManPage {
  private final StringBuilder page = new StringBuilder();

  private ManPage() {}

  static String of(Syntax command, List<Option<?>> options, List<Command> subcommands) {
    ManPage man = new ManPage();
    String title = command.name().toUpperCase(Locale.ROOT);
    man.request(".TH " + title + " 1 \"\" \"jmpirun " + Installation.version() + "\"");
    // Hyphenation would break the names of options and variables.
    man.request(".nh\n.ad l\n.SH NAME");
    man.text(command.name() + " - " + command.summary());
    man.request(".SH SYNOPSIS");
    man.describe(command, options);
    for (Command subcommand : subcommands) {
      Syntax syntax = subcommand.syntax();
      man.request(".SH " + title + " " + syntax.name().toUpperCase(Locale.ROOT));
      man.text(syntax.summary());
      man.describe(syntax, syntax.options());
    }
    man.request(".SH SEE ALSO");
    man.text(
        "jmpirun(1), jmpictl(1), jmpitune(1), jmpicheck(1), and the docs folder of the installation.");
    return man.page.toString();
  }

  private void describe(Syntax command, List<Option<?>> options) {
    request(".PP\n.nf");
    command.synopsis().forEach(this::text);
    request(".fi\n.PP");
    text(command.details());
    for (Option<?> option : options) {
      String names = String.join(", ", option.names());
      request(".TP\n\\fB" + escaped(names) + "\\fR \\fI" + escaped(option.valueLabel()) + "\\fR");
      text(option.help());
      if (!option.variables().isEmpty()) {
        text("Environment: " + String.join(", ", option.variables()) + ".");
      }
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
