package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.options.Option.Scope;

/**
 * One value given to an option.
 *
 * @param text "true" for a bare switch; a value of two words has "=" between them
 */
public record Setting(Option<?> option, String text, Origin origin, Scope scope) {
  /** As if the option had been typed under its usual name. */
  public static Setting of(Option<?> option, String text) {
    return new Setting(
        option, text, Origin.typed(option.flag(), ""), option.scopeUnder(option.flag()));
  }

  /** Spells settings as a command line. */
  public static List<String> words(List<Setting> settings) {
    List<String> words = new ArrayList<>();
    for (Setting setting : settings) {
      Option<?> option = setting.option;
      if (option.arity() == 0) {
        words.add(option.flag() + "=" + setting.text);
      } else {
        words.add(option.flag());
        words.addAll(List.of(setting.text.split("=", option.arity())));
      }
    }
    return words;
  }

  boolean isTypedUnderItsOwnName() {
    return origin.kind() == Origin.Kind.FLAG
        && option.names().stream()
            .map(ForeignFlags::bare)
            .anyMatch(ForeignFlags.bare(origin.spelling())::equals);
  }

  /** Says that the value is not what the option expects. */
  public Refusal refusal(String expected) {
    return Refusal.badInput(origin + " needs " + expected + ", not \"" + text + "\".");
  }
}
