package org.jmpirun.tuning;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.faults.MpiFamily;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Cure;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;

/**
 * Protects a program whose MPI library can't be seen, as behind a script, with the cures of every
 * library. Each ignores the variables that it doesn't have.
 */
final class UnknownLibrary {
  /** Together these have every fault that the launcher cures. */
  private static final List<LibraryVersion> RELEASES =
      List.of(
          new LibraryVersion(MpiFamily.OPEN_MPI, "4.1"),
          new LibraryVersion(MpiFamily.OPEN_MPI, "5.0"),
          new LibraryVersion(MpiFamily.MPICH, "4.0"),
          new LibraryVersion(MpiFamily.MPICH, "5.0"),
          new LibraryVersion(MpiFamily.INTEL, "2021.17"));

  private static final String UCX_CACHE = "UCX_RCACHE_ENABLE";

  /** UCX lets this override the other for Open MPI alone, which calls itself "MPI" there. */
  private static final String OPEN_MPIS_UCX_CACHE = "MPI_UCX_RCACHE_ENABLE";

  private UnknownLibrary() {}

  /** Adds to what the likeliest library gets, and changes none of that. */
  static Translation protect(Translation likeliest, TuningJob job, Set<Assumption> promised) {
    Map<String, String> variables = new TreeMap<>(likeliest.variables());
    Optional<String> openMpiRules = likeliest.openMpiRules();
    for (LibraryVersion release : RELEASES) {
      Translation cures = curesOf(release, job, promised);
      cures.variables().forEach(variables::putIfAbsent);
      openMpiRules = openMpiRules.or(cures::openMpiRules);
    }
    if (variables.containsKey(UCX_CACHE) && !job.userVariables().containsKey(OPEN_MPIS_UCX_CACHE)) {
      // RDMA without the cache registers memory for each long message, and only MPICH needs that.
      variables.put(OPEN_MPIS_UCX_CACHE, "try");
    }
    return likeliest.withSettings(variables, openMpiRules);
  }

  private static Translation curesOf(
      LibraryVersion release, TuningJob job, Set<Assumption> promised) {
    int major = Integer.parseInt(release.version().substring(0, release.version().indexOf('.')));
    Target target = job.target(Family.valueOf(release.family().name()), major).assuming(promised);
    return Translation.of(
        List.of(),
        List.of(),
        Cure.forJob(release, target.ranks(), target.spansHosts(), promised),
        target);
  }
}
