package org.jmpirun.launcher.wireup;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.model.RankMap;

/** The value of {@code PMI_process_mapping}, which tells MPICH what ranks share a host. */
final class ProcessMapping {
  private ProcessMapping() {}

  /**
   * Readers repeat the blocks until the ranks run out, so this lists the fewest that do. Without a
   * value, MPICH's ranks compare their host names instead.
   */
  static Optional<String> of(World world, int maxLength) {
    StringBuilder text = new StringBuilder("(vector");
    int period = 0;
    List<RankMap.Block> blocks = world.map().blocks();
    for (RankMap.Block block : blocks) {
      // A world may leave out some of the job's hosts, and MPICH expects no gaps in their numbers.
      text.append(",(")
          .append(world.hostsBefore(block.firstHost()))
          .append(',')
          .append(block.hostCount());
      text.append(',').append(block.ranksPerHost()).append(')');
      period += block.hostCount() * block.ranksPerHost();
      if (text.length() >= maxLength) {
        break;
      }
      if (repeats(world, period)) {
        return Optional.of(text.append(')').toString());
      }
    }
    return Optional.empty();
  }

  private static boolean repeats(World world, int period) {
    for (int rank = period; rank < world.size(); rank++) {
      if (world.hostOf(rank) != world.hostOf(rank - period)) {
        return false;
      }
    }
    return true;
  }
}
