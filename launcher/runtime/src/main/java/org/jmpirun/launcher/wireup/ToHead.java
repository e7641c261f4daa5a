package org.jmpirun.launcher.wireup;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;

/** What a host's wire-up tells the {@link Exchange}. A host numbers its own requests. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface ToHead {
  /** The group's ranks on this host have all entered a fence, bringing this data. */
  record Fence(FenceGroup group, byte[] data) implements ToHead {}

  /** Asks for the data of a rank on another host. */
  record Fetch(int request, RankId rank) implements ToHead {}

  /** Answers a {@link ToHost.Fetch}; without data if the rank has none to give. */
  record Fetched(int forHost, int request, Optional<byte[]> data) implements ToHead {
    ToHost.Answer asAnswer() {
      return data.isPresent()
          ? new ToHost.Fetched(request, data.get())
          : new ToHost.Failed(request);
    }
  }

  /**
   * The world's ranks on this host have all entered a PMI-1 barrier, having put these since the
   * last.
   */
  record Barrier(int world, Map<String, byte[]> puts) implements ToHead {}

  /** Asks for a PMI-1 value that a barrier left with the head. */
  record Get(int request, int world, String key) implements ToHead {}

  /**
   * Gives names to ports, for {@code MPI_Publish_name} and for worlds that connect.
   *
   * @param once whether the first lookup removes the name
   */
  record Publish(int request, RankId owner, Map<String, byte[]> values, boolean once)
      implements ToHead {}

  /** Asks for published names, at once or when they have all appeared. */
  record Lookup(int request, List<String> names, boolean waits) implements ToHead {}

  /** Withdraws names; with none given, all of the owner's. */
  record Unpublish(int request, RankId owner, List<String> names) implements ToHead {}

  /** Text for the job's stderr: Open MPI 5 hands its error messages to the launcher. */
  record Log(int request, String text) implements ToHead {}

  /** Asks for a new world. */
  record Spawn(int request, RankId parent, List<SpawnedProgram> programs) implements ToHead {}

  /** Answers a {@link ToHost.NewWorld}. */
  record WorldStarted(int world, boolean succeeded) implements ToHead {}
}
