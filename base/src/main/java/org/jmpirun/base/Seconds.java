package org.jmpirun.base;

import java.math.BigDecimal;
import java.time.Duration;

/** Times in messages. */
public final class Seconds {
  private Seconds() {}

  /** Such as "300 s" or "1.5 s". */
  public static String of(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }
}
