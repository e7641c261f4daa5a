package org.jmpirun.providers.fabric;

import java.math.BigDecimal;

/** Reads and words the numbers that sysfs gives for links. */
public final class LinkRates {
  private LinkRates() {}

  /** Such as {@code 56 Gbit/s} or {@code 2.5 Gbit/s}. */
  public static String gigabits(int megabits) {
    return BigDecimal.valueOf(megabits, 3).stripTrailingZeros().toPlainString() + " Gbit/s";
  }

  /** The rate as the next item of a list; nothing if it is unknown. */
  public static String afterComma(int megabits) {
    return megabits > 0 ? ", " + gigabits(megabits) : "";
  }

  /** The first word's value; 0 for the kernel's ways of saying "unknown", such as -1. */
  static double leadingNumber(String text) {
    try {
      return Math.max(0, Double.parseDouble(text.strip().split(" ", -1)[0]));
    } catch (NumberFormatException unknown) {
      return 0;
    }
  }
}
