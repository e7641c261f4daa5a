package org.jmpirun.launcher.wireup;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jmpirun.base.RawText;

/** The variables that decide whether an MPI library joins this job, beyond the servers' own. */
final class RankVariables {
  /** How the names start that lead to another launcher: one that ran jmpirun, or a site's srun. */
  private static final List<String> FOREIGN =
      List.of(
          "PMI_",
          "I_MPI_PMI",
          "PMIX_NAMESPACE",
          "PMIX_RANK",
          "PMIX_ID",
          "PMIX_SERVER_",
          "PMIX_DSTORE_",
          "PMIX_PTL_MODULE",
          "PMIX_KEEPALIVE_PIPE",
          "PMIX_LAUNCHER_",
          "OMPI_MCA_ess",
          "OMPI_MCA_orte_ess_",
          "OMPI_MCA_orte_launch",
          "OMPI_MCA_orte_hnp_uri",
          "OMPI_MCA_orte_local_daemon_uri",
          "OMPI_MCA_orte_app_num",
          "OMPI_MCA_orte_num_nodes",
          "OMPI_MCA_orte_top_session_dir",
          "OMPI_MCA_orte_jobfam_session_dir");

  /** Open MPI's {@code MPI_MAX_INFO_VAL}, less the final zero. */
  private static final int LONGEST_INFO_VALUE = 255;

  private RankVariables() {}

  static void removeForeign(HostWorld world, Map<String, String> environment) {
    for (Iterator<String> names = environment.keySet().iterator(); names.hasNext(); ) {
      if (isForeign(names.next())) {
        names.remove();
      }
    }
    if (world.parent().isEmpty()) {
      environment.remove("OMPI_PARENT_PORT");
    }
  }

  private static boolean isForeign(String name) {
    for (String start : FOREIGN) {
      if (name.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  static void putForOpenMpi(HostWorld world, int rank, Map<String, String> environment) {
    // Otherwise Open MPI 4 guesses its launcher from SLURM_* and the like, or else runs alone.
    environment.put("OMPI_MCA_schizo", "ompi");
    environment.put("OMPI_MCA_pmix", "^s1,s2,cray,flux,isolated");
    environment.put("OMPI_MCA_orte_bound_at_launch", "1");
    if (world.oversubscribed()) {
      environment.putIfAbsent("OMPI_MCA_mpi_oversubscribe", "1");
    }
    if (Exchange.isLarge(world.layout().map())) {
      putForLargeWorld(environment);
    }
    // MPI_UNIVERSE_SIZE and MPI_INFO_ENV come from these.
    HostWorld.Program program = world.programs().get(world.programOf(rank));
    environment.put("OMPI_UNIVERSE_SIZE", String.valueOf(world.finiteUniverseSize()));
    environment.put("OMPI_NUM_APP_CTX", String.valueOf(world.programs().size()));
    environment.put("OMPI_APP_CTX_NUM_PROCS", programSizes(world));
    environment.put("OMPI_FIRST_RANKS", firstRanks(world));
    environment.put("OMPI_MCA_initial_wdir", program.workingFolder());
    putCommand(program.arguments(), environment);
  }

  private static void putCommand(List<String> words, Map<String, String> environment) {
    String program = words.getFirst();
    environment.put("OMPI_COMMAND", program.substring(program.lastIndexOf('/') + 1));
    byte[] arguments = RawText.encode(String.join(" ", words.subList(1, words.size())));
    if (arguments.length == 0) {
      environment.remove("OMPI_ARGV");
    } else {
      int length = Math.min(arguments.length, LONGEST_INFO_VALUE);
      environment.put("OMPI_ARGV", RawText.decode(Arrays.copyOf(arguments, length)));
    }
  }

  private static void putForLargeWorld(Map<String, String> environment) {
    if (!environment.containsKey("OMPI_MCA_pmix_base_async_modex")
        && !environment.containsKey("OMPI_MCA_pmix_base_collect_data")) {
      environment.put("OMPI_MCA_pmix_base_async_modex", "1");
      environment.put("OMPI_MCA_pmix_base_collect_data", "0");
    }
    // That component reorders graph topologies, and fails unless it is told every rank's host.
    environment.putIfAbsent("OMPI_MCA_topo", "^treematch");
  }

  /**
   * Open MPI 5 takes a missing server to mean that it runs alone. A component that does not exist
   * makes it fail instead, and print this name.
   */
  static void putForMissingPmix(Map<String, String> environment) {
    environment.put("PMIX_MCA_gds", "jmpirun-found-no-libpmix--name-your-Open-MPI-with--mpi");
  }

  static String programSizes(HostWorld world) {
    StringJoiner sizes = new StringJoiner(" ");
    for (HostWorld.Program program : world.programs()) {
      sizes.add(String.valueOf(program.ranks()));
    }
    return sizes.toString();
  }

  static String firstRanks(HostWorld world) {
    StringJoiner ranks = new StringJoiner(" ");
    for (HostWorld.Program program : world.programs()) {
      ranks.add(String.valueOf(program.firstRank()));
    }
    return ranks.toString();
  }

  /** Adds entries of the form NAME=VALUE. */
  static void putEntries(List<String> entries, Map<String, String> environment) {
    for (String entry : entries) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        environment.put(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
  }
}
