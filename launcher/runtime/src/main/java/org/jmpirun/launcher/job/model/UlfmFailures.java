package org.jmpirun.launcher.job.model;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.wireup.Exchange;

/**
 * The failures that a job outlives under {@code --with-ft ulfm}. The survivors are told of each,
 * and the job counts as failed only if none of them comes through {@code MPI_Finalize}.
 */
final class UlfmFailures {
  private final JobState state;
  private final Exchange exchange;
  private Optional<EndCause> first = Optional.empty();
  private boolean anyFinalized;

  UlfmFailures(JobState state, Exchange exchange) {
    this.state = state;
    this.exchange = exchange;
  }

  void finalized() {
    anyFinalized = true;
  }

  /** The ranks no longer count as running by now. */
  void outlive(List<RankId> dead, EndCause cause) {
    if (state.hasReached(JobState.Phase.STOPPING)) {
      return;
    }
    first = first.or(() -> Optional.of(cause));
    if (!state.ranks().allEnded() || anyFinalized) {
      exchange.ranksFailed(dead);
      String text = cause.message() + " The others go on (--with-ft ulfm).";
      state.notice(text);
    } else {
      state.setCause(first.orElseThrow());
    }
  }
}
