package org.jmpirun.providers.mpi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.providers.elf.Linkage;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Finds the MPI library that a job's ranks will use on this host. */
public final class MpiFinder {
  private static final String CURE =
      " Load its module, name its folder with --mpi DIR, or let bin/quickstart install Open MPI.";

  private record LinkedProgram(Path program, Linkage.Need need) {}

  private final Map<String, String> environment;

  private MpiFinder(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * Goes by the programs' linkage, then the option, then {@link MpiFolders#search}.
   *
   * @param option the value of {@code --mpi}: a family's key or a folder
   * @param nativePrograms the job's executables, other than a JVM
   * @throws Refusal if the option or a program asks for a library that is not to be had
   */
  public static MpiLookup find(
      Optional<String> option, List<Path> nativePrograms, Map<String, String> environment) {
    MpiFinder finder = new MpiFinder(environment);
    List<LinkedProgram> linked = finder.linkedPrograms(nativePrograms, List.of());
    if (!linked.isEmpty()) {
      MpiInstallation mpi = finder.forLinked(option, linked.getFirst());
      for (LinkedProgram program : linked) {
        finder.requireLoads(program, mpi, option);
      }
      return finder.found(mpi, linked.size() == nativePrograms.size(), false);
    }
    if (option.isPresent()) {
      MpiInstallation mpi = finder.named(option.get(), !nativePrograms.isEmpty());
      return finder.found(mpi, false, false);
    }
    return finder.firstFound();
  }

  /** Every library that loads and that a search finds, best first. */
  public static List<MpiInstallation> all(Map<String, String> environment) {
    MpiFinder finder = new MpiFinder(environment);
    return MpiFolders.search(environment)
        .flatMap(library -> finder.inspectIfSound(library, false).stream())
        .toList();
  }

  /** Behind an assumed library there may be any other. */
  private MpiLookup found(MpiInstallation mpi, boolean linked, boolean assumed) {
    Optional<MpiInstallation> installation = Optional.of(mpi);
    return new MpiLookup(
        installation,
        linked,
        "",
        List.copyOf(McaParameterFiles.read(installation, environment).values()),
        assumed || LibraryFault.UNSIGNED_LONG_AS_SIGNED.affects(mpi.release())
            ? plugIns()
            : Optional.empty());
  }

  /** Open MPI gives up on its search path at a missing folder, and the path can't quote a colon. */
  private static Optional<String> plugIns() {
    Path folder = Installation.current().openMpiPlugIns();
    return Files.isDirectory(folder) && !folder.toString().contains(":")
        ? Optional.of(folder.toString())
        : Optional.empty();
  }

  /** A job need not use MPI, so a missing or broken library is no error yet. */
  private MpiLookup firstFound() {
    try {
      Path library =
          MpiFolders.search(environment)
              .findFirst()
              .orElseThrow(() -> Refusal.cannotLaunch("no MPI library was found." + CURE));
      return found(inspect(library, false), false, true);
    } catch (Refusal none) {
      return new MpiLookup(Optional.empty(), false, none.getMessage(), List.of(), Optional.empty());
    }
  }

  private MpiInstallation forLinked(Optional<String> option, LinkedProgram linked) {
    if (linked.need.file().isPresent()) {
      MpiInstallation own = inspect(MpiFolders.real(linked.need.file().get()), false);
      if (option.isEmpty() || own.family().key().equalsIgnoreCase(option.get())) {
        return own;
      }
    }
    if (option.isPresent()) {
      return named(option.get(), true);
    }
    return firstSearched(mpi -> loads(linked.program, mpi), true)
        .orElseThrow(
            () ->
                Refusal.cannotLaunch(
                    linked.program
                        + " needs "
                        + linked.need.name()
                        + ", which was not found."
                        + CURE));
  }

  private MpiInstallation named(String option, boolean programsNeedPath) {
    for (Family family : Family.values()) {
      if (family.key().equalsIgnoreCase(option)) {
        return firstSearched(mpi -> mpi.family() == family, programsNeedPath)
            .orElseThrow(
                () ->
                    Refusal.cannotLaunch(
                        "--mpi "
                            + option
                            + ": no "
                            + family.title()
                            + " that loads was found."
                            + " Load its module, or name its folder with --mpi DIR."));
      }
    }
    Path folder = Path.of(option).toAbsolutePath().normalize();
    List<String> keys = Stream.of(Family.values()).map(Family::key).toList();
    if (!Files.isDirectory(folder)) {
      throw Refusal.badInput(
          "--mpi "
              + option
              + " is neither "
              + String.join(", ", keys)
              + " nor a folder."
              + Spelling.didYouMean(option, keys));
    }
    return MpiFolders.librariesIn(folder)
        .findFirst()
        .map(library -> inspect(library, programsNeedPath))
        .orElseThrow(
            () ->
                Refusal.badInput(
                    "--mpi "
                        + option
                        + ": the folder holds no lib/libmpi.so."
                        + " Name the folder that the MPI library was installed into."));
  }

  private Optional<MpiInstallation> firstSearched(
      Predicate<MpiInstallation> wanted, boolean programsNeedPath) {
    return MpiFolders.search(environment)
        .flatMap(library -> inspectIfSound(library, programsNeedPath).stream())
        .filter(wanted)
        .findFirst();
  }

  private Optional<MpiInstallation> inspectIfSound(Path library, boolean programsNeedPath) {
    try {
      return Optional.of(inspect(library, programsNeedPath));
    } catch (Refusal broken) {
      return Optional.empty();
    }
  }

  private MpiInstallation inspect(Path library, boolean programsNeedPath) {
    return new MpiInspector(library, environment).inspect(programsNeedPath);
  }

  private void requireLoads(LinkedProgram linked, MpiInstallation mpi, Optional<String> option) {
    Optional<Path> own = linked.need.file();
    boolean plain = own.isPresent() && MpiFolders.real(own.get()).equals(Path.of(mpi.library()));
    if ((plain && mpi.variables().isEmpty()) || loads(linked.program, mpi)) {
      return;
    }
    String start =
        linked.program
            + " is linked with "
            + own.map(MpiFolders::real).map(Path::toString).orElse(linked.need.name());
    String other = mpi.title() + " (" + mpi.library() + ")";
    throw Refusal.badInput(
        option.isPresent()
            ? start
                + ", but --mpi "
                + option.get()
                + " is "
                + other
                + ". Leave out --mpi, or build the program with that library."
            : start
                + ", but another of the job's programs uses "
                + other
                + ". Build them all with one MPI library.");
  }

  /**
   * Whether the program gets this installation once its ranks have the installation's variables.
   */
  private boolean loads(Path program, MpiInstallation mpi) {
    Path library = Path.of(mpi.library());
    List<String> first = MpiFolders.folders(mpi.variables(), "LD_LIBRARY_PATH");
    return linkedPrograms(List.of(program), first).stream()
        .flatMap(linked -> linked.need.file().stream())
        .map(MpiFolders::real)
        .anyMatch(file -> file.equals(library) || isStandardAbiOf(file, library));
  }

  private static boolean isStandardAbiOf(Path file, Path library) {
    return file.toString().startsWith(library.resolveSibling("libmpi_abi.so").toString());
  }

  private List<LinkedProgram> linkedPrograms(List<Path> programs, List<String> firstFolders) {
    if (programs.isEmpty()) {
      return List.of();
    }
    List<String> libraryPath = new ArrayList<>(firstFolders);
    libraryPath.addAll(MpiFolders.folders(environment, "LD_LIBRARY_PATH"));
    Linkage linkage = new Linkage(libraryPath);
    List<LinkedProgram> linked = new ArrayList<>();
    for (Path program : programs) {
      Optional<Linkage.Need> need = linkage.find(program, MpiFolders::isMpiLibrary);
      if (need.isPresent()) {
        linked.add(new LinkedProgram(program, need.get()));
      }
    }
    return linked;
  }
}
