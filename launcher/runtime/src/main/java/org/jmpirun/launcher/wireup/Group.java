package org.jmpirun.launcher.wireup;

import java.util.List;

/**
 * The ranks that take part in a fence. Every host must list them alike.
 *
 * @param purpose keeps apart the fences of the same ranks that may be open at the same time
 */
public record Group(String purpose, List<RankId> members) {
  // Written out, since linking the generated pair would slow every launch.
  @Override
  public boolean equals(Object other) {
    return other instanceof Group that
        && purpose.equals(that.purpose)
        && members.equals(that.members);
  }

  @Override
  public int hashCode() {
    return 31 * purpose.hashCode() + members.hashCode();
  }
}
