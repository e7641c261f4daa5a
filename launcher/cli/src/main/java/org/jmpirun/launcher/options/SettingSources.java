package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.hosts.HostFile;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.McaParameterFiles;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/**
 * Reads every place that may set an option, and ranks them. The files of another launcher count
 * where the job uses that launcher's MPI library, in that launcher's order.
 */
final class SettingSources {
  /**
   * What Open MPI's parameters set, by their source, strongest first.
   *
   * @param variables the two kinds of variable, and between them PRRTE's own files
   * @param user from the lines {@code mca = ...} of the user's {@code jmpirun.conf}
   * @param files from the ranks' library's files
   */
  private record McaSettings(
      List<Setting> overrides,
      List<Setting> flags,
      List<List<Setting>> variables,
      List<Setting> user,
      List<Setting> files,
      List<Setting> site) {
    List<List<Setting>> belowFlags() {
      return Stream.concat(variables.stream(), Stream.of(user, files, site)).toList();
    }
  }

  private final List<Setting> flags;
  private final Map<String, String> inherited;
  private final List<Setting> user;
  private final List<Setting> site;
  private final Set<String> notices = new LinkedHashSet<>();

  SettingSources(List<Setting> flags, Map<String, String> inherited, Installation installation) {
    this.flags = flags;
    this.inherited = inherited;
    user = ConfigurationFile.in(UserFolders.config(inherited));
    site = ConfigurationFile.in(installation.etc());
  }

  /** jmpirun's own sources, which are enough to tell the job's library. */
  Settings own() {
    Exports exports = defaults().apply(flags);
    return new Settings(
        List.of(flags, VariableSettings.ofOptions(exports, Optional.empty()), user, site),
        exports,
        Optional.empty(),
        List.of());
  }

  Settings all(Optional<MpiInstallation> library) {
    // A file that gave the programs has had its flags read with them.
    boolean isRead = flags.stream().anyMatch(flag -> flag.option() == ProgramOptions.PROGRAM_FILE);
    List<Setting> hydra = HydraOptionFiles.read(library, inherited, !isRead, notices::add);
    List<Setting> typed = Stream.concat(hydra.stream(), flags.stream()).toList();
    McaSettings mca = mcaSettings(typed, library);

    Exports exports = defaults();
    List<Setting> given = Stream.of(site, user, flags).flatMap(List::stream).toList();
    if (Settings.ofFlags(given).isOn(ProgramOptions.WITH_ULFM)) {
      exports.apply(UlfmParameters.settings());
    }
    for (List<Setting> source : mca.belowFlags().reversed()) {
      // As in Open MPI, what a parameter exports beats the environment. A file's parameter doesn't.
      exports.apply(
          source.stream().filter(setting -> setting.option() != LibraryOptions.MCA).toList());
      exports.applyAsDefaults(
          source.stream().filter(setting -> setting.option() == LibraryOptions.MCA).toList());
    }
    exports.apply(mca.flags).apply(typed).apply(mca.overrides);

    List<List<Setting>> layers = new ArrayList<>(List.of(mca.overrides, flags, mca.flags, hydra));
    layers.addAll(mca.variables);
    // The variables of the library's own launcher come first.
    int place = layers.size() - (isOpenMpi(library) ? 0 : mca.variables.size());
    layers.add(place, VariableSettings.ofOptions(exports, library));
    List<Setting> byMcaFiles =
        mca.files.stream().filter(setting -> !isShellUnderScheduler(setting)).toList();
    layers.addAll(List.of(user, mca.user, byMcaFiles, site, mca.site, defaultHostFile(library)));
    layers.replaceAll(
        layer -> layer.stream().filter(setting -> !ParameterSettings.isConsumed(setting)).toList());
    return new Settings(layers, exports, library, List.copyOf(notices));
  }

  /** Sites name ssh in their file, and Open MPI still prefers the scheduler's own launcher. */
  private boolean isShellUnderScheduler(Setting setting) {
    return setting.option() == ClusterOptions.SSH_COMMAND
        && setting.text().matches("(\\S*/)?ssh( *: *\\S*rsh)?")
        && Scheduler.all().stream()
            .anyMatch(
                scheduler -> scheduler.isJob(inherited) && scheduler.taskLauncher().isPresent());
  }

  /** Open MPI installs it with nothing but comments. */
  private List<Setting> defaultHostFile(Optional<MpiInstallation> library) {
    Origin origin = new Origin(Origin.Kind.FILE, "Open MPI's default host file", "");
    return McaParameterFiles.defaultHostFile(library.filter(_ -> isOpenMpi(library)), inherited)
        .filter(HostFile::namesHosts)
        .map(
            file ->
                new Setting(
                    ClusterOptions.DEFAULT_HOST_FILE, file.toString(), origin, Option.Scope.JOB))
        .stream()
        .toList();
  }

  private Exports defaults() {
    return new Exports(inherited).applyAsDefaults(site).applyAsDefaults(user);
  }

  /** Open MPI 5's launcher puts its own files above OMPI_MCA_* variables. */
  private McaSettings mcaSettings(List<Setting> typed, Optional<MpiInstallation> library) {
    Exports exports = defaults().apply(typed);
    Map<String, String> environment = exports.environment();
    boolean hasFiles = library.isEmpty() || isOpenMpi(library);
    boolean hasPrrte = isOpenMpi(library) && library.orElseThrow().majorVersion() >= 5;
    List<GivenParameter> ompi = VariableSettings.parameters("OMPI_MCA_", exports);
    List<GivenParameter> prte = VariableSettings.parameters("PRTE_MCA_", exports);
    List<List<GivenParameter>> sources =
        List.of(
            hasFiles
                ? inFiles(McaParameterFiles.overrides(library, environment, notices::add))
                : List.of(),
            ParameterSettings.inFlags(typed),
            hasPrrte ? prte : ompi,
            hasPrrte
                ? inFiles(McaParameterFiles.ofPrrte(library, environment, notices::add))
                : List.of(),
            hasPrrte ? ompi : prte,
            ParameterSettings.inFlags(user),
            hasFiles
                ? inFiles(McaParameterFiles.defaults(library, environment, notices::add))
                : List.of(),
            ParameterSettings.inFlags(site));
    List<List<Setting>> all = ParameterSettings.of(sources, notices::add);
    return new McaSettings(
        all.get(0), all.get(1), all.subList(2, 5), all.get(5), all.get(6), all.get(7));
  }

  private static List<GivenParameter> inFiles(List<McaParameter> lines) {
    return lines.stream().map(GivenParameter::of).toList();
  }

  private static boolean isOpenMpi(Optional<MpiInstallation> library) {
    return library.filter(mpi -> mpi.family() == Family.OPEN_MPI).isPresent();
  }
}
