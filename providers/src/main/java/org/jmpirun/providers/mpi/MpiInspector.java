package org.jmpirun.providers.mpi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.providers.LibraryProbe;
import org.jmpirun.providers.elf.ElfFile;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.ffi.LibraryQuestion;
import org.jmpirun.providers.ffi.LibraryQuestion.Subject;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Tells what an MPI shared object is, what it can drive, and what its ranks need. */
public final class MpiInspector {
  private static final Map<Driver, String> OPEN_MPI_COMPONENTS =
      Map.of(
          Driver.LIBFABRIC, "mca_mtl_ofi", Driver.UCX, "mca_pml_ucx", Driver.PSM2, "mca_mtl_psm2");

  /** Relative to the library's folder: upstream's layout, then Debian's. */
  private static final List<String> COMPONENT_FOLDERS =
      List.of("openmpi", "openmpi/lib/openmpi3", "openmpi/lib/openmpi");

  /** Relative to Intel MPI's home: conda's layout, then oneAPI's, newest first. */
  private static final List<String> INTEL_LIBFABRIC_FOLDERS =
      List.of("lib", "opt/mpi/libfabric/lib", "libfabric/lib", "intel64/libfabric/lib");

  private static final String LIBFABRIC = "libfabric.so.1";
  private static final String PMIX = "libpmix.so.2";

  private final Path library;
  private final Path folder;
  private final Path home;
  private final Map<String, String> environment;

  public MpiInspector(Path library, Map<String, String> environment) {
    this.library = library;
    this.folder = library.resolveSibling("");
    this.home = MpiFolders.homeOf(library);
    this.environment = environment;
  }

  /**
   * Asks the library itself, or the cache.
   *
   * @param programsNeedPath whether native programs reach it only through the library path
   * @throws Refusal if it does not load, or is no MPI library that we know
   */
  MpiInstallation inspect(boolean programsNeedPath) {
    LibraryFacts answer = probe();
    LibraryVersion release =
        LibraryVersion.parse(answer.version().lines().findFirst().orElse(""))
            .orElseThrow(
                () ->
                    Refusal.cannotLaunch(
                        library
                            + " is not Open MPI, MPICH or Intel MPI. Name one of those with --mpi."));
    Family family = Family.valueOf(release.family().name());
    return new MpiInstallation(
        family,
        release.version(),
        home.toString(),
        library.toString(),
        pmixLibraries(),
        variables(family, programsNeedPath),
        Stream.of(Driver.values()).filter(driver -> has(family, driver, answer)).toList());
  }

  /** The file that brings in the very libfabric or UCX that the library's ranks will load. */
  public String fileLinking(Family family, Driver driver) {
    return switch (family) {
      case OPEN_MPI -> componentFile(driver).orElse(library).toString();
      case MPICH -> library.toString();
      case INTEL ->
          environment.getOrDefault(
              "I_MPI_OFI_LIBRARY",
              intelLibfabricFolder().map(f -> f.resolve(LIBFABRIC).toString()).orElse(LIBFABRIC));
    };
  }

  private LibraryFacts probe() {
    List<String> symbols =
        OPEN_MPI_COMPONENTS.values().stream().sorted().map(c -> c + "_component").toList();
    LibraryQuestion question = new LibraryQuestion(Subject.MPI, library.toString(), symbols);
    Map<String, String> probeEnvironment = new HashMap<>();
    // Which library this is depends on no fabric setting, so those stay out of the cache's key.
    Stream.of("HOME", "XDG_CACHE_HOME", "LD_LIBRARY_PATH")
        .filter(environment::containsKey)
        .forEach(name -> probeEnvironment.put(name, environment.get(name)));
    if (!findsItsOwnLibraries()) {
      probeEnvironment.put("LD_LIBRARY_PATH", libraryPathWith(List.of(folder)));
    }
    LibraryFacts answer = new LibraryProbe(probeEnvironment, LibraryProbe.LIMIT).ask(question, "");
    if (!answer.failure().isEmpty()) {
      throw Refusal.cannotLaunch(
          "the MPI library "
              + answer.failure()
              + ". Load the modules that it needs, or name another with --mpi.");
    }
    return answer;
  }

  private boolean has(Family family, Driver driver, LibraryFacts answer) {
    return switch (family) {
      case OPEN_MPI ->
          driver == Driver.SOCKETS
              || answer.offers().contains(OPEN_MPI_COMPONENTS.get(driver) + "_component")
              || componentFile(driver).isPresent();
      case MPICH ->
          answer
              .version()
              .lines()
              .anyMatch(line -> line.contains("Device") && mpichDeviceHas(line, driver));
      case INTEL -> driver == Driver.LIBFABRIC;
    };
  }

  private static boolean mpichDeviceHas(String deviceLine, Driver driver) {
    return switch (driver) {
      case LIBFABRIC -> deviceLine.contains("ofi");
      case UCX -> deviceLine.contains("ucx");
      case SOCKETS -> deviceLine.endsWith("ch3:nemesis") || deviceLine.endsWith("ch3:sock");
      case PSM2 -> false;
    };
  }

  private Optional<Path> componentFile(Driver driver) {
    return COMPONENT_FOLDERS.stream()
        .map(name -> folder.resolve(name).resolve(OPEN_MPI_COMPONENTS.get(driver) + ".so"))
        .filter(Files::exists)
        .findFirst();
  }

  private List<String> pmixLibraries() {
    Path own = folder.resolve(PMIX);
    Path quickstart = MpiFolders.quickstartHome(environment).resolve("lib").resolve(PMIX);
    return Stream.of(own.toString(), PMIX, quickstart.toString())
        .filter(name -> name.equals(PMIX) || Files.exists(Path.of(name)))
        .distinct()
        .toList();
  }

  private Map<String, String> variables(Family family, boolean programsNeedPath) {
    Map<String, String> variables = new HashMap<>();
    List<Path> path = new ArrayList<>();
    if ((programsNeedPath && !MpiFolders.isSystem(folder)) || !findsItsOwnLibraries()) {
      path.add(folder);
    }
    if (family == Family.INTEL) {
      // Another version's root would mix two releases' tuning files and plug-ins.
      variables.put("I_MPI_ROOT", home.toString());
      intelLibfabricFolder().filter(f -> !f.equals(folder)).ifPresent(path::add);
      intelLibfabricFolder()
          .map(f -> f.resolve("prov"))
          .filter(plugIns -> Files.exists(plugIns) && !environment.containsKey("FI_PROVIDER_PATH"))
          .ifPresent(plugIns -> variables.put("FI_PROVIDER_PATH", plugIns.toString()));
    }
    if (!path.isEmpty()) {
      variables.put("LD_LIBRARY_PATH", libraryPathWith(path));
    }
    return Map.copyOf(variables);
  }

  private Optional<Path> intelLibfabricFolder() {
    String bundled = environment.getOrDefault("I_MPI_OFI_LIBRARY_INTERNAL", "1");
    if (List.of("0", "no", "off", "disable").contains(bundled)) {
      return Optional.empty();
    }
    return INTEL_LIBFABRIC_FOLDERS.stream()
        .map(home::resolve)
        .filter(candidate -> Files.exists(candidate.resolve(LIBFABRIC)))
        .findFirst();
  }

  private boolean findsItsOwnLibraries() {
    return MpiFolders.isSystem(folder)
        || ElfFile.read(library)
            .filter(elf -> !elf.rpath().isEmpty() || !elf.runpath().isEmpty())
            .isPresent();
  }

  private String libraryPathWith(List<Path> first) {
    Set<String> folders = new LinkedHashSet<>(first.stream().map(Path::toString).toList());
    folders.addAll(MpiFolders.folders(environment, "LD_LIBRARY_PATH"));
    return String.join(":", folders);
  }
}
