package org.jmpirun.launcher.protocol;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.JobId;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Limit;
import org.jmpirun.launcher.recorder.Recording;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.wireup.ToHost;

/** What the head tells an agent. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Order {
  /** Answered by {@link AgentEvent.Surveyed} or {@link AgentEvent.Refused}. */
  record Survey(SurveyRequest request) implements Order {}

  /**
   * Part of a file, answered by {@link AgentEvent.FileWritten}.
   *
   * @param path within the job's folder
   * @param first whether the file starts with this piece; else the piece is appended
   */
  record FilePiece(String path, boolean executable, boolean first, byte[] bytes)
      implements Order, Bulk {
    private static final int OVERHEAD = 1024;

    /** About the memory that the agent needs to hold it. */
    public int cost() {
      return bytes.length + OVERHEAD;
    }
  }

  /**
   * Begins an attempt. Answered by {@link AgentEvent.Started} or {@link AgentEvent.Refused}.
   *
   * @param restarts how many attempts came before
   * @param secret admits a process to this attempt's wire-up
   * @param inputRanks this host's ranks that read the job's stdin
   * @param sharedInput the job's stdin itself, where its only reader is started by the head's own
   *     JVM
   * @param terminal whether the ranks' stdout is shown on a terminal
   */
  record Start(
      JobId job,
      int restarts,
      HostPlan plan,
      String secret,
      Map<Limit, Long> limits,
      List<Integer> inputRanks,
      Optional<Descriptor> sharedInput,
      boolean terminal,
      boolean countPortBytes,
      Recording recording)
      implements Order, Bulk {}

  record Wireup(ToHost message) implements Order, Bulk {}

  /**
   * A piece of stdin, answered by {@link AgentEvent.InputTaken}; an empty one is the end.
   *
   * @param awaitRead whether the answer should wait until the rank has read all of the piece
   */
  record Input(byte[] bytes, boolean awaitRead) implements Order, Bulk {}

  /** Allows more output, in units of {@link AgentEvent.Output#cost}. An agent starts with none. */
  record Credit(int amount) implements Order {}

  /** Passes a signal to the ranks. */
  record Relay(Signal signal) implements Order {}

  /**
   * Stops the ranks for Ctrl-Z, and is answered by {@link AgentEvent.Suspended}. The head then
   * stops too, and is silent until {@link Resume}.
   */
  record Suspend(int request) implements Order {}

  record Resume() implements Order {}

  /** The job is ending: signal the ranks, and start no more. */
  record Stop(Signal signal) implements Order {}

  /** A spawn has failed: kill those of its ranks that did start. */
  record KillWorld(int world) implements Order {}

  /**
   * Stops the native ranks until {@link Stop}, so that they don't outrun the time limit while their
   * stacks are unwound. A JVM must run to give its own.
   */
  record Hold() implements Order {}

  /** Answered by {@link AgentEvent.Stacks}. */
  record DumpStacks(int request) implements Order {}

  /** Answered by {@link AgentEvent.Sampled}. */
  record Sample(int request) implements Order {}

  /**
   * All ranks have ended. Pass on their last output, clean up, and say {@link AgentEvent.Finished}.
   *
   * @param spareDaemons whether processes that ranks put in sessions of their own may run on
   */
  record Finish(boolean spareDaemons) implements Order {}

  /**
   * Like {@link Finish}, but the agent keeps the job's files for another {@link Start}, and says
   * {@link AgentEvent.AttemptEnded}. It must not overtake this attempt's start.
   */
  record EndAttempt() implements Order, Bulk {}

  /** Like {@link Finish}, but at once: whatever runs is killed, and unsent output is dropped. */
  record Abandon() implements Order {}
}
