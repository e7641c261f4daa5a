package org.jmpirun.launcher.stacks;

import java.util.List;
import org.jmpirun.launcher.model.RankId;

/**
 * Where a rank is.
 *
 * @param threads the main one first
 * @param note why there are no threads, or what they lack; may be empty
 */
public record RankStack(RankId rank, List<ThreadStack> threads, String note) {
  public static RankStack none(RankId rank, String why) {
    return new RankStack(rank, List.of(), why);
  }
}
