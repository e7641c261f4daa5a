package org.jmpirun.launcher.wireup;

import java.util.List;
import org.jmpirun.launcher.model.RankId;

/**
 * The ranks that take part in a fence. Every host must list them alike.
 *
 * @param purpose keeps apart the fences of the same ranks that may be open at the same time
 */
public record FenceGroup(String purpose, List<RankId> members) {
  // Written out, since a JVM takes 24 ms to link its first generated pair.
  @Override
  public boolean equals(Object other) {
    return other instanceof FenceGroup that
        && purpose.equals(that.purpose)
        && members.equals(that.members);
  }

  @Override
  public int hashCode() {
    return 31 * purpose.hashCode() + members.hashCode();
  }
}
