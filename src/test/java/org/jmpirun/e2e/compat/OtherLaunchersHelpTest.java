package org.jmpirun.e2e.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.options.LaunchOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OtherLaunchersHelpTest {
  /** The flags that start a line of help, joined by | or /, or quoted in the cells of a table. */
  private static final Pattern LEADING_FLAGS =
      Pattern.compile("(?m)^(?: {0,4}|\\| \")(-[-\\w]+(?:(?:\\||/|\" \\| \")-[-\\w]+)*)");

  private static final Pattern LAUNCHER_PARAMETER =
      Pattern.compile(":param:((?:orte|rmaps|hwloc|plm_rsh|odls|iof|ess_base)_\\w+):value:");

  /** They steer Open MPI's daemons or its debugging, or the ranks read them for themselves. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "verbose|priority|debug|devel|daemon|display|report|session|hostname|_ess_|_server|_transports"
              + "|_threads|cutoff|maxfd|_shell|qrsh|llspawn|stddiag|_mem_|topo|help_aggregate|stream_buffering"
              + "|quiet|node_regex|aliases|resolved|_stat_|no_vm|soft_locations|stack_trace|mpirun_port|instant_on"
              + "|output_limit|direct_children|force_rsh|rsh_delay|pass_environ|_inherit|fault_grp");

  @ParameterizedTest
  @EnumSource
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
  void everyParameterOfOpenMpisLauncherHasARowOrChangesNoJob() {
    String listing =
        Command.of(
                MpiLibrary.OPEN_MPI_4.launcher().resolveSibling("ompi_info"), "--all", "--parsable")
            .run()
            .succeeded()
            .out();

    List<String> parameters =
        LAUNCHER_PARAMETER.matcher(listing).results().map(match -> match.group(1)).toList();

    assertThat(parameters).contains("orte_default_hostfile", "hwloc_base_binding_policy");
    assertThat(parameters)
        .filteredOn(name -> !HARMLESS.matcher(name).find())
        .isSubsetOf(ForeignFlags.parameters());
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
