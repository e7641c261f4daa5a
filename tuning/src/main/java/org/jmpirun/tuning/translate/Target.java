package org.jmpirun.tuning.translate;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.faults.MpiFamily;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Hazard;

/**
 * The library and the job that a tuning file is translated for.
 *
 * @param userVariables what the user gives the ranks, which beats the file
 * @param assumptions what the user promises about the program
 */
public record Target(
    Family family,
    int majorVersion,
    int ranks,
    boolean spansHosts,
    Map<String, String> userVariables,
    Set<Assumption> assumptions) {

  /** For a program of which nothing is promised. */
  public Target(
      Family family,
      int majorVersion,
      int ranks,
      boolean spansHosts,
      Map<String, String> userVariables) {
    this(family, majorVersion, ranks, spansHosts, userVariables, Set.of());
  }

  public Target assuming(Set<Assumption> promised) {
    return new Target(family, majorVersion, ranks, spansHosts, userVariables, promised);
  }

  /** Such as {@code Open MPI 4}. */
  public String library() {
    return family == Family.INTEL ? family.title() : family.title() + " " + majorVersion;
  }

  /** How the rule could break a program on this library, promises aside. */
  public Optional<Hazard> hazard(Rule rule) {
    // The faults that rules meet are recorded by major version.
    return Hazard.of(
        rule, new LibraryVersion(MpiFamily.valueOf(family.name()), String.valueOf(majorVersion)));
  }

  /** Whether the rule keeps every result right, given the promises. */
  public boolean allows(Rule rule) {
    return hazard(rule).map(hazard -> hazard.isRuledOutBy(assumptions)).orElse(true);
  }
}
