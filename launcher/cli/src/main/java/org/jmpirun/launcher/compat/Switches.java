package org.jmpirun.launcher.compat;

import java.util.Locale;
import org.jmpirun.base.Refusal;

/** Reads the words that the launchers take for on and off. */
public final class Switches {
  private Switches() {}

  /**
   * As in Open MPI, any number but 0 is on.
   *
   * @param typed what a refusal calls the flag, variable or parameter
   */
  public static boolean isOn(String value, String typed) {
    String word = value.strip().toLowerCase(Locale.ROOT);
    return switch (word) {
      case "true", "t", "yes", "y", "on", "enable", "enabled" -> true;
      case "false", "f", "no", "n", "off", "disable", "disabled" -> false;
      default -> {
        try {
          yield Integer.parseInt(word) != 0;
        } catch (NumberFormatException e) {
          throw Refusal.badInput(typed + " needs true or false, not \"" + value + "\".");
        }
      }
    };
  }
}
