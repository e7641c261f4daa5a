package org.jmpirun.launcher.options;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.Spelling;

/** Reads a {@code jmpirun.conf}: lines of {@code option = value}. */
final class ConfigurationFile {
  private ConfigurationFile() {}

  /** A folder without the file sets nothing. */
  static List<Setting> in(Path folder) {
    Path file = folder.resolve("jmpirun.conf");
    if (!Files.exists(file)) {
      return List.of();
    }
    IniFile ini = IniFile.read(file, "configuration file");
    if (ini.sections().size() > 1) {
      throw ini.refusal(ini.sections().get(1).line(), "this file has no sections. Remove it.");
    }
    List<Setting> settings = new ArrayList<>();
    for (IniFile.Entry entry : ini.sections().getFirst().entries()) {
      Option<?> option = optionOf(ini, entry);
      Origin origin = Origin.typed(entry.key(), "in " + file + ", line " + entry.line());
      if (!entry.value().isEmpty()) {
        settings.add(new Setting(option, entry.value(), origin, Option.Scope.JOB));
      }
    }
    return settings;
  }

  private static Option<?> optionOf(IniFile ini, IniFile.Entry entry) {
    Map<String, Option<?>> byKey = new TreeMap<>();
    LaunchOptions.ALL.stream()
        .filter(Option::isConfigurable)
        .forEach(option -> byKey.put(option.key(), option));

    Option<?> option = byKey.get(entry.key().replace('_', '-').replaceFirst("^--?", ""));
    if (option == null) {
      throw ini.refusal(
          entry.line(),
          ("\"" + entry.key() + "\" is not a setting. Use the name of a long option.")
              + Spelling.didYouMean(entry.key(), byKey.keySet()));
    }
    return option;
  }
}
