package org.jmpirun.launcher.agent;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.AgentEvent.Progress;

/** Follows this host's ranks from {@code MPI_Init} to their exits, and tells the head. */
final class RankProgress {
  private static final int SIGNAL_BITS = 0x7F;
  private static final int CODE_BITS = 0xFF;

  private final Consumer<AgentEvent> head;
  private final Map<RankId, Progress> progress = new HashMap<>();
  private final BitSet joinedWorlds = new BitSet();

  RankProgress(Consumer<AgentEvent> head) {
    this.head = head;
  }

  void connected(RankId rank) {
    progress.put(rank, Progress.IN_MPI);
    if (!joinedWorlds.get(rank.world())) {
      joinedWorlds.set(rank.world());
      head.accept(new AgentEvent.Joined(rank.world()));
    }
  }

  void finalized(RankId rank) {
    progress.put(rank, Progress.FINALIZED);
  }

  /** Takes the status as {@code waitpid} gives it. */
  AgentEvent.Exited exited(RankId rank, int status) {
    Progress reached = progress.getOrDefault(rank, Progress.BEFORE_INIT);
    AgentEvent.Exited exit =
        new AgentEvent.Exited(rank, (status >> 8) & CODE_BITS, status & SIGNAL_BITS, reached);
    head.accept(exit);
    return exit;
  }

  boolean hasJoined(RankId rank) {
    return progress.containsKey(rank);
  }

  boolean anyUnfinalized() {
    return progress.containsValue(Progress.IN_MPI);
  }
}
