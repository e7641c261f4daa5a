package org.jmpirun.junit;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** What the driver and a rank tell each other. */
sealed interface RankMessage extends Serializable {
  /** To a rank: run this test, with these system properties where the rank has none by the name. */
  record Run(String testId, Map<String, String> properties) implements RankMessage {}

  /** To a rank, once all have passed: see that the test left nothing for the next to trip over. */
  record Check() implements RankMessage {}

  /** To a rank, which answers while its test runs. */
  record ShowStacks() implements RankMessage {}

  /** To a rank: finalize and exit. */
  record Stop() implements RankMessage {}

  /** From a rank: MPI has started. */
  record Ready() implements RankMessage {}

  /** From a rank: JUnit has set the test up, and now runs it. */
  record Started() implements RankMessage {}

  record Passed(int rank) implements RankMessage {}

  /** From a rank: an assumption did not hold. */
  record Aborted(int rank, String reason) implements RankMessage {}

  record Failed(int rank, ThrownText thrown) implements RankMessage {}

  /** From a rank: its test's thread, and then any others that are in MPI. */
  record Stacks(int rank, List<ThrownText> threads) implements RankMessage {}

  /** Never sent: the driver's own note that jmpirun has exited. */
  record Ended(int exitCode) implements RankMessage {}
}
