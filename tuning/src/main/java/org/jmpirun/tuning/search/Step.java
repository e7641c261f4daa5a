package org.jmpirun.tuning.search;

import java.util.List;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Race;

/** One thing to vary, on top of what has won so far. */
interface Step {
  /** Such as "the eager limit". */
  String subject();

  /** The additions to time. */
  List<Candidate> options();

  /**
   * A time in the same job that the options leave alone. Whole jobs run faster or slower as the
   * machine's state drifts, which this shows.
   */
  double yardstick(Timings job);

  /**
   * What looked better in a race of the options: alternatives, best first, each a list of proposals
   * that don't overlap.
   */
  List<List<Proposal>> propose(Race<Candidate> exploration);
}
