package org.jmpirun.e2e.support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Cuts a large matrix of cases to a seeded sample, unless {@code bin/test --whole} runs. */
public final class Sample {
  static final String WHOLE_PROPERTY = "jmpirun.whole";
  public static final boolean WHOLE = Boolean.getBoolean(WHOLE_PROPERTY);
  public static final long SEED = Long.getLong("jmpirun.seed", 1);

  private Sample() {}

  /** All of {@code cases} in a whole run, else {@code size} of them, in their order. */
  public static <T> List<T> of(List<T> cases, int size) {
    if (WHOLE || cases.size() <= size) {
      return cases;
    }
    List<T> drawn = new ArrayList<>(cases);
    Collections.shuffle(drawn, new Random(SEED));
    return cases.stream().filter(drawn.subList(0, size)::contains).toList();
  }
}
