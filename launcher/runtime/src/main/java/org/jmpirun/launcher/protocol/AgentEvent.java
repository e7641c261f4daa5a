package org.jmpirun.launcher.protocol;

import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.recorder.RankProfile;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.providers.fabric.PortCounters;

/** What an agent tells the head. An answer to a query repeats the query's {@code request}. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface AgentEvent {
  record Surveyed(HostSurvey survey) implements AgentEvent {}

  /** The agent can't do as it was told. The reason does not name the host. */
  record Refused(int exitCode, String reason) implements AgentEvent {}

  /** The agent has crashed, or the head's end of the link says this for one that is cut off. */
  record Lost(String reason) implements AgentEvent {}

  /** The events that only a job can cause. */
  sealed interface OfJob extends AgentEvent {}

  /** An {@link Order.FilePiece} of this cost has left the agent's memory. */
  record FileWritten(int cost) implements OfJob {}

  /** Something that the user should know, though the job goes on. */
  record Notice(String text) implements OfJob {}

  /** Other processes take this share of the CPU time that the host's ranks could use. */
  record CpusTaken(double share) implements OfJob {}

  /** The process ids of the plan's ranks, in the plan's order. */
  record Started(List<Integer> pids) implements OfJob {}

  record Wireup(ToHead message) implements OfJob {}

  /** Whole lines, unless a rank has paused within one or it is very long. */
  record Output(RankId rank, Stream stream, byte[] bytes) implements OfJob, Bulk {
    private static final int OVERHEAD = 128;

    /** About the memory that the head needs to hold it. */
    public int cost() {
      return bytes.length + OVERHEAD;
    }
  }

  /** The latest {@link Order.Input} is with the ranks, and whether any of them could take more. */
  record InputTaken(boolean open) implements OfJob {}

  /** The first of this host's ranks of a world has entered {@code MPI_Init}. */
  record Joined(int world) implements OfJob {}

  record Aborted(RankId rank, int exitCode) implements OfJob {}

  /**
   * A rank's process has ended.
   *
   * @param signal the one that killed it, or 0 if it exited with {@code code}
   */
  record Exited(RankId rank, int code, int signal, Progress progress) implements OfJob {
    /** As a shell would give it. */
    public int exitCode() {
      return signal == 0 ? code : ExitCode.ofSignal(signal);
    }
  }

  /** Comes ahead of {@link Finished}, but may follow the rank's exit. */
  record Profiled(RankProfile profile) implements OfJob, Bulk {}

  record Suspended(int request) implements OfJob {}

  /** What an agent has seen inside its ranks. */
  sealed interface Inspection extends OfJob {}

  record Stacks(int request, List<RankStack> stacks) implements Inspection {}

  record Sampled(int request, List<RankSample> samples) implements Inspection {}

  /** Where ranks were when a signal killed them. It follows their {@link Exited}. */
  record Crashed(List<RankStack> stacks) implements Inspection {}

  /**
   * The host is clean, and this is its last event.
   *
   * @param inputRead the most bytes of forwarded stdin that any rank has read
   * @param daemons the names of the processes that were left running
   */
  record Finished(Optional<PortCounters> portBytes, long inputRead, List<String> daemons)
      implements OfJob, Bulk {}

  /** None of the attempt's processes is left, and this is its last event. */
  record AttemptEnded(Finished totals) implements OfJob, Bulk {}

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
}
