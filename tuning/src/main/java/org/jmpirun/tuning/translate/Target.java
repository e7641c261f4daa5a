package org.jmpirun.tuning.translate;

import java.util.Map;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/**
 * The library and the job that a tuning file is translated for.
 *
 * @param userVariables what the user gives the ranks, which beats the file
 */
public record Target(
    Family family,
    int majorVersion,
    int ranks,
    boolean spansHosts,
    Map<String, String> userVariables) {

  /** Such as {@code Open MPI 4}. */
  public String library() {
    return family == Family.INTEL ? family.title() : family.title() + " " + majorVersion;
  }
}
