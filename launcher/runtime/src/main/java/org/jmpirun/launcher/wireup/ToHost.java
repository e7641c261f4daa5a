package org.jmpirun.launcher.wireup;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;

/** What the {@link Exchange} tells a host's wire-up. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface ToHost {
  /** Follows from something that this host sent, and is waiting on. */
  sealed interface Reply extends ToHost {}

  /**
   * Part of what the hosts brought to the group's oldest open fence; the last part ends it.
   *
   * @param serial counts the job's fences from 1
   */
  record Gathered(FenceGroup group, long serial, List<byte[]> data, boolean last)
      implements Reply {}

  /** A world has entered a PMI-1 barrier. Its puts come along, unless the head keeps them. */
  record BarrierEnded(int world, Optional<Map<String, byte[]>> puts) implements Reply {}

  /** Another host needs the data of a rank of this one. */
  record Fetch(int forHost, int request, RankId rank) implements ToHost {}

  /** Announces a spawned world to every host, whether it runs any of its ranks or not. */
  record NewWorld(int world, RankId parent, RankMap map, List<SpawnedProgram> programs)
      implements ToHost {}

  /** These ranks have died, and the others are to go on without them. */
  record RanksFailed(List<RankId> ranks) implements ToHost {}

  /** The end of one of this host's requests. */
  sealed interface Answer extends Reply {
    int request();
  }

  record Done(int request) implements Answer {}

  record Failed(int request) implements Answer {}

  record Fetched(int request, byte[] data) implements Answer {}

  /** The value that was asked for and those put along with it, or none. */
  record Values(int request, Map<String, byte[]> values) implements Answer {}

  record Found(int request, List<Publication> publications) implements Answer {}

  record Spawned(int request, int world) implements Answer {}

  record Publication(String name, RankId owner, byte[] value) {}
}
