package org.jmpirun.launcher.command;

import java.nio.file.Path;
import java.util.List;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.ValueType;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/**
 * Describes a command to picocli, which lays out its help and writes its completion script. Nothing
 * else touches picocli: its classes are too old for the start-up cache, and take 150 ms to load.
 */
public final class CommandHelp {
  private static final int WIDTH = 100;
  private static final int OPTION_COLUMN = 34;

  private CommandHelp() {}

  public static CommandLine model(Command command) {
    Syntax syntax = command.syntax();
    CommandSpec spec = CommandSpec.create().name(syntax.name()).interpolateVariables(false);
    spec.usageMessage()
        .header(syntax.summary())
        .customSynopsis(String.join("%n       ", syntax.synopsis()))
        .description(syntax.details(), "")
        .width(WIDTH)
        .longOptionsMaxWidth(OPTION_COLUMN);
    syntax.options().forEach(option -> spec.addOption(specOf(option)));
    if (syntax.operands() == Syntax.Operands.FILES) {
      spec.addPositional(
          PositionalParamSpec.builder().paramLabel("FILE").type(Path[].class).index("*").build());
    }
    command.subcommands().forEach(sub -> spec.addSubcommand(sub.syntax().name(), model(sub)));
    return new CommandLine(spec);
  }

  static void print(Command command) {
    CommandLine model = model(command);
    model.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_PARAMETER_LIST);
    model
        .getHelpSectionMap()
        .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help -> byGroup(command.syntax(), help));
    model.usage(System.out);
  }

  private static OptionSpec specOf(Option<?> option) {
    Class<?> valueType = option.type().equals(ValueType.PATH) ? Path[].class : String[].class;
    return OptionSpec.builder(option.names().toArray(String[]::new))
        .type(option.arity() == 0 ? boolean.class : valueType)
        .arity(String.valueOf(option.arity()))
        .paramLabel(option.valueLabel())
        .hideParamSyntax(true)
        .description(option.help())
        .build();
  }

  private static String byGroup(Syntax syntax, Help help) {
    StringBuilder text = new StringBuilder(list(List.of(Syntax.HELP, Syntax.VERSION), help));
    for (OptionGroup group : syntax.groups()) {
      text.append(group.heading().isEmpty() ? "" : "\n" + group.heading() + ":\n");
      text.append(list(group.options(), help));
    }
    return text.toString();
  }

  private static String list(List<Option<?>> options, Help help) {
    return help.optionListExcludingGroups(
        options.stream().map(option -> help.commandSpec().findOption(option.flag())).toList(),
        help.createDefaultLayout(),
        null,
        help.parameterLabelRenderer());
  }
}
