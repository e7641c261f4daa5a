package org.jmpirun.tuning.search;

import java.util.List;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Workload;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;

/**
 * What a search is for.
 *
 * @param provider the name that the start-up report gives it
 * @param sharedMemory whether ranks on one host talk through it
 */
public record Space(
    Target target, String provider, boolean sharedMemory, List<TunedCollective> collectives) {

  /** The rank counts that a measurement speaks for: those nearer to it than to half or twice it. */
  public Range nearbyRanks() {
    double step = Math.sqrt(2);
    return new Range((long) Math.ceil(target.ranks() / step), (long) (target.ranks() * step));
  }

  /** Whether the candidate would take effect, rather than give way to the user's settings. */
  boolean applies(Candidate candidate) {
    return Translation.of(candidate.rules(), candidate.transports(), List.of(), target)
        .dropped()
        .isEmpty();
  }

  Workload exploration() {
    return Workload.of(collectives, SizeBands.middles(), target.ranks());
  }

  /** At other sizes than the exploration's, so that luck at one size can't win twice. */
  Workload confirmation() {
    return Workload.of(collectives, SizeBands.ends(), target.ranks());
  }
}
