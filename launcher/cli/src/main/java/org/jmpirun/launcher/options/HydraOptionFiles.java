package org.jmpirun.launcher.options;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jmpirun.base.UserFolders;
import org.jmpirun.providers.mpi.MpiInstallation;

/** The files of flags that MPICH's and Intel MPI's launchers read at every start. */
public final class HydraOptionFiles {
  private static final String VARIABLE = "HYDRA_CONFIG_FILE";

  private HydraOptionFiles() {}

  /** The variable's file gives the programs too, where the command line has none. */
  public static Optional<Setting> programFile(Map<String, String> environment) {
    Origin origin = new Origin(Origin.Kind.VARIABLE, VARIABLE, "");
    return Optional.ofNullable(environment.get(VARIABLE))
        .filter(file -> !file.isBlank())
        .map(file -> new Setting(ProgramOptions.PROGRAM_FILE, file, origin, Option.Scope.JOB));
  }

  /** The flags in the files of the library's launcher, weakest first. */
  static List<Setting> read(
      Optional<MpiInstallation> mpi,
      Map<String, String> environment,
      boolean withVariable,
      Consumer<String> notices) {
    List<Setting> flags = new ArrayList<>();
    for (Path file : files(mpi, environment, withVariable)) {
      flags.addAll(flagsIn(file, notices));
    }
    return flags;
  }

  /** Intel's launcher reads all of its files, and MPICH's only the first that exists. */
  private static List<Path> files(
      Optional<MpiInstallation> mpi, Map<String, String> environment, boolean withVariable) {
    Optional<Path> named =
        programFile(environment).filter(_ -> withVariable).map(ValueType.PATH::read);
    if (named.isPresent() || mpi.isEmpty()) {
      return named.stream().toList();
    }
    Path user = UserFolders.home(environment);
    Path home = Path.of(mpi.get().home());
    return switch (mpi.get().family()) {
      case OPEN_MPI -> List.of();
      case INTEL ->
          Stream.of(
                  home.resolve("intel64/etc/mpiexec.conf"),
                  user.resolve(".mpiexec.conf"),
                  Path.of("mpiexec.conf"))
              .filter(Files::isRegularFile)
              .toList();
      case MPICH ->
          Stream.of(
                  user.resolve(".mpiexec.hydra.conf"),
                  (home.equals(Path.of("/usr")) ? Path.of("/") : home)
                      .resolve("etc/mpiexec.hydra.conf"))
              .filter(Files::isRegularFile)
              .limit(1)
              .toList();
    };
  }

  private static List<Setting> flagsIn(Path file, Consumer<String> notices) {
    OptionReader reader = new OptionReader(LaunchOptions.ALL, notices);
    List<Setting> flags = new ArrayList<>();
    for (OptionFile.Line line : OptionFile.read(file, "Hydra's configuration file")) {
      for (Deque<String> words = new ArrayDeque<>(line.words()); !words.isEmpty(); ) {
        if (!words.getFirst().startsWith("-")) {
          notices.accept(
              "\"%s\" %s is no flag, so the rest of that file is ignored. Name a file of programs with -configfile."
                  .formatted(words.getFirst(), line.place()));
          return flags;
        }
        flags.addAll(reader.read(words, line.place()));
      }
    }
    return flags;
  }
}
