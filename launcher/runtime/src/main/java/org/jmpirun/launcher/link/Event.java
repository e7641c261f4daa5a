package org.jmpirun.launcher.link;

import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.wireup.RankId;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.providers.fabric.PortCounters;

/** What an agent tells the head. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Event extends Message {
  record Surveyed(HostSurvey survey) implements Event {}

  /** The agent can't do as it was told. The reason does not name the host. */
  record Refused(int exitCode, String reason) implements Event {}

  /** Something that the user should know, though the job goes on. */
  record Notice(String text) implements Event {}

  /** The process ids of the plan's ranks, in the plan's order. */
  record Started(List<Integer> pids) implements Event {}

  record Wireup(ToHead message) implements Event {}

  /** Whole lines, unless a rank has paused within one or it is very long. */
  record Output(RankId rank, Stream stream, byte[] bytes) implements Event, Bulk {
    private static final int OVERHEAD = 128;

    /** About the memory that the head needs to hold it. */
    public int cost() {
      return bytes.length + OVERHEAD;
    }
  }

  /** The latest {@link Order.Input} is with the ranks, and whether any of them could take more. */
  record InputTaken(boolean open) implements Event {}

  /** News of ranks, which may decide the job's fate. */
  sealed interface OfRanks extends Event {}

  /** The first of this host's ranks of a world has entered {@code MPI_Init}. */
  record Joined(int world) implements OfRanks {}

  record Aborted(RankId rank, int exitCode) implements OfRanks {}

  /**
   * A rank's process has ended.
   *
   * @param signal the one that killed it, or 0 if it exited with {@code code}
   */
  record Exited(RankId rank, int code, int signal, Progress progress) implements OfRanks {
    /** As a shell would give it. */
    public int exitCode() {
      return signal == 0 ? code : ExitCode.ofSignal(signal);
    }
  }

  /** The ranks have been sent the {@code STOP} that the head relayed. */
  record Suspended() implements Event {}

  record Stacks(List<RankStack> stacks) implements Event {}

  /** The host is clean, and this is its last event. */
  record Finished(Optional<PortCounters> portBytes) implements Event, Bulk {}

  /** The head's end of a link says this for an agent that can no longer speak. */
  record Lost(String reason) implements Event {}

  /** A rank's stdout or stderr. */
  enum Stream {
    STDOUT,
    STDERR
  }

  /** How far a rank has come with MPI. */
  enum Progress {
    BEFORE_INIT,
    IN_MPI,
    FINALIZED
  }

  /**
   * Where a rank is.
   *
   * @param frames innermost first, each like {@code mpi.Comm.recv(Comm.java:12)}
   * @param whyNone why there are no frames; else empty
   */
  record RankStack(RankId rank, List<String> frames, String whyNone) {}
}
