package org.jmpirun.e2e.compat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.SampledLibraries;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.compat.LauncherParameters;
import org.jmpirun.launcher.compat.Variables;
import org.jmpirun.launcher.options.LaunchOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OtherLaunchersHelpTest {
  /** The flags that start a line of help, joined by | or /, or quoted in the cells of a table. */
  private static final Pattern LEADING_FLAGS =
      Pattern.compile("(?m)^(?: {0,4}|\\| \")(-[-\\w]+(?:(?:\\||/|\" \\| \")-[-\\w]+)*)");

  /** The frameworks that a rank's library has too. All others in the list are the launcher's. */
  private static final Set<String> OF_RANKS =
      Set.of(
          "allocator",
          "backtrace",
          "bml",
          "btl",
          "coll",
          "compress",
          "crcp",
          "crs",
          "dl",
          "event",
          "fbtl",
          "fcoll",
          "fs",
          "hook",
          "if",
          "io",
          "mca",
          "memchecker",
          "memcpy",
          "memory",
          "mpi",
          "mpool",
          "mtl",
          "op",
          "opal",
          "osc",
          "patcher",
          "pmix",
          "pml",
          "pstat",
          "rcache",
          "reachable",
          "rte",
          "sharedfp",
          "shmem",
          "timer",
          "topo",
          "vprotocol");

  private static final Pattern PARSABLE_PARAMETER =
      Pattern.compile("(?m)^mca:(\\w+):\\w+:param:(\\w+):value:");
  private static final Pattern PRRTE_PARAMETER = Pattern.compile("MCA (\\w+): \"(\\w+)\"");
  private static final Pattern HYDRA_VARIABLE =
      Pattern.compile("\0((?:HYDRA|MPIEXEC|I_MPI)_[A-Z0-9_]+)(?=\0)");

  /** Names in Hydra's binaries that it sets for its proxies or ranks, or that are no variables. */
  private static final Pattern NOT_FOR_USERS =
      Pattern.compile(
          "HYDRA_LAUNCH_END|HYDRA_USER_PROVIDED_BINDING|MPIEXEC_CMD_TYPE__SIGNAL|I_MPI_HAS_NUMA_CPU|I_MPI_PROXY_PROC_COUNT|I_MPI_PIN_(INFO|MAP|DOM$|DOMAIN_SIZE|FAKE|DISABLE_NUMA).*");

  @ParameterizedTest
  @SampledLibraries
  void everyFlagIsOursOrHasARow(MpiLibrary library) throws IOException {
    List<String> known = new ArrayList<>(ForeignFlags.names());
    known.addAll(List.of("-h", "--help", "-V", "--version"));
    LaunchOptions.ALL.forEach(option -> known.addAll(option.names()));
    known.replaceAll(OtherLaunchersHelpTest::bare);

    List<String> flags =
        LEADING_FLAGS
            .matcher(help(library))
            .results()
            .flatMap(match -> Stream.of(match.group(1).split("[\"|/ ]+")))
            // A table cuts long names at a hyphen; their sections have them whole.
            .filter(flag -> !flag.endsWith("-"))
            .map(OtherLaunchersHelpTest::bare)
            .toList();

    assertThat(flags).hasSizeGreaterThan(30);
    assertThat(flags).filteredOn(flag -> !known.contains(flag)).isEmpty();
  }

  @Test
  void everyParameterOfOpenMpi4sLauncherHasARow() {
    assertThat(parameters(MpiLibrary.OPEN_MPI_4, PARSABLE_PARAMETER, "ompi_info", "--parsable"))
        .contains("orte_default_hostfile", "hwloc_base_binding_policy")
        .filteredOn(name -> !hasRow(name))
        .isEmpty();
  }

  @Test
  void everyParameterOfOpenMpi5sLauncherHasARow() {
    assertThat(parameters(MpiLibrary.OPEN_MPI_5, PRRTE_PARAMETER, "prte_info"))
        .contains("prte_default_hostfile", "mapby")
        // PRRTE's copies of the ranks' backtrace, dl and reachable.
        .filteredOn(name -> !hasRow(name) && !name.matches("prte(backtrace|dl|reachable).*"))
        .isEmpty();
  }

  /** Hydra has no list of its variables, but its binary names them all. */
  @ParameterizedTest
  @EnumSource(names = {"MPICH_4", "MPICH_5", "INTEL"})
  void everyVariableOfHydraIsAnOptionOrHasARow(MpiLibrary library) throws IOException {
    Set<String> options = new TreeSet<>();
    LaunchOptions.ALL.forEach(option -> options.addAll(option.variables()));
    List<String> names =
        HYDRA_VARIABLE
            .matcher(Files.readString(library.launcher(), ISO_8859_1))
            .results()
            .map(match -> match.group(1))
            .toList();

    assertThat(names)
        .contains("HYDRA_LAUNCHER_EXEC")
        .filteredOn(name -> !options.contains(name) && !Variables.hasRow(name))
        .filteredOn(name -> !NOT_FOR_USERS.matcher(name).matches())
        .isEmpty();
  }

  private static boolean hasRow(String parameter) {
    return LauncherParameters.isForLauncher(parameter) && LauncherParameters.hasRow(parameter);
  }

  private static List<String> parameters(
      MpiLibrary library, Pattern entry, String tool, String... options) {
    String listing =
        Command.of(library.launcher().resolveSibling(tool), "--all", List.of(options))
            .run()
            .succeeded()
            .out();
    return entry
        .matcher(listing)
        .results()
        .filter(match -> !OF_RANKS.contains(match.group(1)))
        .map(match -> match.group(2))
        .toList();
  }

  private static String help(MpiLibrary library) throws IOException {
    return switch (library) {
      case OPEN_MPI_4 ->
          Command.of(library.launcher(), "--allow-run-as-root", "--help", "all").run().out();
      case OPEN_MPI_5 -> prrteHelp(library);
      default -> Command.of(library.launcher(), "-help").run().out();
    };
  }

  /**
   * Open MPI 5's help only points to a manual. Its launcher is PRRTE's, with a section per flag.
   */
  private static String prrteHelp(MpiLibrary library) throws IOException {
    return Files.readString(library.home().resolve("share/prte/help-prterun.txt"))
        .replaceAll("(?m)^\\[(?!usage|stream|placement|multiple-|test-)([-\\w]+)]$", "--$1");
  }

  private static String bare(String flag) {
    return flag.replaceFirst("^--?", "");
  }
}
