package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Puts the table of {@link Option}s on a picocli command, and reads what was typed. */
public final class LaunchOptions {
  private LaunchOptions() {}

  public static void addTo(CommandSpec command, Set<Option.Group> groups) {
    for (Option option : Option.values()) {
      if (groups.contains(option.group)) {
        command.addOption(specOf(option));
      }
    }
    command
        .interpolateVariables(false)
        .parser()
        .expandAtFiles(false)
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true)
        .allowOptionsAsOptionParameters(true);
  }

  /** The launch options that were typed, each one's values in order. */
  public static List<Setting> typed(ParseResult parsed) {
    List<Setting> settings = new ArrayList<>();
    for (Option option : Option.values()) {
      OptionSpec spec = parsed.matchedOption(option.flag());
      if (spec != null && spec.userObject() == option) {
        for (String value : valuesOf(option, spec)) {
          settings.add(new Setting(option, value, option.flag()));
        }
      }
    }
    return settings;
  }

  /** The same options as words for a {@code jmpirun} child process. */
  public static List<String> words(List<Setting> typed) {
    List<String> words = new ArrayList<>();
    for (Setting setting : typed) {
      words.add(setting.option().flag());
      if (setting.option().arity() > 0) {
        words.addAll(List.of(setting.value().split("=", setting.option().arity())));
      }
    }
    return words;
  }

  private static OptionSpec specOf(Option option) {
    return OptionSpec.builder(option.names().toArray(String[]::new))
        .userObject(option)
        .type(option.arity() == 0 ? boolean.class : String[].class)
        .arity(String.valueOf(option.arity()))
        .paramLabel(option.valueLabel())
        .hideParamSyntax(true)
        .description(option.help())
        .build();
  }

  private static List<String> valuesOf(Option option, ArgSpec spec) {
    if (option.arity() == 0) {
      return List.of(String.valueOf(spec.<Boolean>getValue()));
    }
    List<String> words = spec.originalStringValues();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < words.size(); i += option.arity()) {
      values.add(String.join("=", words.subList(i, i + option.arity())));
    }
    return values;
  }
}
