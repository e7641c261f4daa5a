package org.jmpirun.launcher.link;

import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Limit;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.wireup.ToHost;

/** What the head tells an agent. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Order extends Message {
  /** Answered by {@link Event.Surveyed} or {@link Event.Refused}. */
  record Survey(SurveyRequest request) implements Order {}

  /** Begins a file in the job's folder. */
  record NewFile(String path, boolean executable) implements Order, Bulk {}

  /** Adds to the latest {@link NewFile}. */
  record FileData(byte[] bytes) implements Order, Bulk {}

  /**
   * Answered by {@link Event.Started} or {@link Event.Refused}.
   *
   * @param inputRanks this host's ranks that read the job's stdin
   * @param terminal whether the ranks' stdout is shown on a terminal
   */
  record Start(
      HostPlan plan,
      String secret,
      Map<Limit, Long> limits,
      List<Integer> inputRanks,
      boolean terminal,
      boolean countPortBytes)
      implements Order, Bulk {}

  record Wireup(ToHost message) implements Order, Bulk {}

  /** A piece of stdin, answered by {@link Event.InputTaken}; an empty one is the end. */
  record Input(byte[] bytes) implements Order, Bulk {}

  /** Allows more output, in units of {@link Event.Output#cost}. An agent starts with none. */
  record Credit(int amount) implements Order {}

  /** Passes a signal to the ranks. From {@code STOP} to {@code CONT} the head is silent. */
  record Relay(Signal signal) implements Order {}

  /** The job is ending: signal the ranks, and start no more. */
  record Stop(Signal signal) implements Order {}

  record KillWorld(int world) implements Order {}

  /** Answered by {@link Event.Stacks}. */
  record DumpStacks() implements Order {}

  /** All ranks have ended. Pass on their last output, clean up, and say {@link Event.Finished}. */
  record Finish() implements Order {}

  /** Like {@link Finish}, but at once: whatever runs is killed, and unsent output is dropped. */
  record Abandon() implements Order {}
}
