package org.jmpirun.launcher.job.model;

import java.time.Instant;
import java.util.List;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.stacks.RankStack;

/** Something that has happened to a job. The terminal shows these, and any caller can read them. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface JobEvent {
  Instant time();

  /** Every rank has started, and none of their output has been written yet. */
  record Started(Instant time, int[] pidOfRank) implements JobEvent {}

  /** The exit code is as a shell would give it. */
  record RankExited(Instant time, RankId rank, int exitCode) implements JobEvent {}

  /** Something that the user should know, though the job goes on. */
  record Notice(Instant time, String text) implements JobEvent {}

  /** Whole lines that an MPI library has handed over for stderr. */
  record LibraryMessage(Instant time, String text) implements JobEvent {}

  /** Where the ranks were when somebody asked. */
  record Stacks(Instant time, List<RankStack> stacks) implements JobEvent {}

  /** Every rank has stood in one MPI call for the whole of {@code --hang-timeout}. */
  record Hung(Instant time, List<RankSample> ranks) implements JobEvent {}

  /** Where ranks were when a signal killed them. */
  record Crashes(Instant time, List<RankStack> stacks) implements JobEvent {}

  /** The last event of an attempt. The cause is empty where there is nothing to say. */
  record Ended(Instant time, int exitCode, String cause) implements JobEvent {}
}
