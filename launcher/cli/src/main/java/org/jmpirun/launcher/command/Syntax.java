package org.jmpirun.launcher.command;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.ValueType;

/**
 * What a command takes, for its parser and its help.
 *
 * @param summary one sentence
 * @param synopsis a line for each form of the command
 * @param groups its options, besides {@code --help} and {@code --version}
 */
public record Syntax(
    String name,
    String summary,
    List<String> synopsis,
    String details,
    Operands operands,
    List<OptionGroup> groups) {

  /** The words that are no options. */
  public enum Operands {
    NONE,
    /** Anywhere among the options. */
    FILES,
    /** The same, but no files, so that a shell does not offer any. */
    WORDS,
    /** Each with its arguments, up to a lone colon, after which options start again. */
    PROGRAMS
  }

  private static final OptionGroup STANDARD = new OptionGroup("");
  static final Option<Boolean> HELP =
      STANDARD.add("-h --help", ValueType.SWITCH, "Show this help.");
  static final Option<Boolean> VERSION =
      STANDARD.add("-V --version", ValueType.SWITCH, "Show the version.");

  public List<Option<?>> options() {
    List<Option<?>> options = new ArrayList<>(STANDARD.options());
    options.addAll(OptionGroup.optionsOf(groups));
    return options;
  }
}
