package org.jmpirun.providers.mpi;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.UserFolders;

/** Where MPI libraries are installed. */
public final class MpiFolders {
  private static final String MULTIARCH = Installation.machine() + "-linux-gnu";

  /** The dynamic linker searches these by itself. */
  private static final List<String> SYSTEM =
      List.of("/usr/lib/" + MULTIARCH, "/usr/lib64", "/usr/lib");

  private static final List<String> OTHER_HOMES =
      List.of("/usr/local", "/usr/lib64/openmpi", "/usr/lib64/mpich");

  /** Set by Environment Modules, Spack, EasyBuild and Intel's scripts. */
  private static final List<String> MODULE_VARIABLES =
      List.of("MPI_HOME", "MPI_ROOT", "MPI_DIR", "I_MPI_ROOT", "EBROOTOPENMPI", "EBROOTMPICH");

  private static final List<String> LIBRARY_FOLDERS =
      List.of("intel64/lib/release", "lib/release", "lib/" + MULTIARCH, "lib", "lib64", "");

  /** The plain name comes first: on Debian it is the administrator's choice among several. */
  private static final List<String> LIBRARY_NAMES =
      List.of("libmpi.so", "libmpi.so.40", "libmpi.so.12", "libmpich.so.12");

  /** Debian's folder for each library holds headers; the shared object lies beside the folder. */
  private static final Map<String, String> DEBIAN_NAMES =
      Map.of("openmpi", "libmpi.so.40", "mpich", "libmpich.so.12");

  private MpiFolders() {}

  static boolean isMpiLibrary(String fileName) {
    return Stream.of("libmpi.so", "libmpich.so", "libmpi_abi.so").anyMatch(fileName::startsWith);
  }

  static boolean isSystem(Path folder) {
    return SYSTEM.contains(folder.toString());
  }

  /** The real path of every library on this host, best first. It looks only as far as is asked. */
  static Stream<Path> search(Map<String, String> environment) {
    Stream<Path> onPath =
        folders(environment, "PATH").stream()
            .filter(bin -> !bin.equals("/usr/bin") && !bin.equals("/bin"))
            .filter(bin -> new File(bin, "mpiexec").exists() || new File(bin, "mpicc").exists())
            .map(bin -> real(Path.of(bin)).resolveSibling(""));
    Stream<Path> named =
        Stream.of(
                MODULE_VARIABLES.stream().flatMap(name -> folders(environment, name).stream()),
                folders(environment, "LD_LIBRARY_PATH").stream(),
                SYSTEM.stream(),
                OTHER_HOMES.stream())
            .flatMap(folders -> folders.map(Path::of));
    return Stream.of(onPath, named, Stream.of(quickstartHome(environment)))
        .flatMap(homes -> homes)
        .flatMap(MpiFolders::librariesIn)
        .distinct();
  }

  /** The real paths of the libraries in an installation's folder, or in its library folder. */
  static Stream<Path> librariesIn(Path home) {
    if (!home.toFile().isDirectory()) {
      return Stream.empty();
    }
    Stream<Path> inside =
        LIBRARY_FOLDERS.stream()
            .map(home::resolve)
            .filter(folder -> folder.toFile().isDirectory())
            .flatMap(folder -> LIBRARY_NAMES.stream().map(folder::resolve));
    Stream<Path> beside =
        Stream.ofNullable(DEBIAN_NAMES.get(String.valueOf(home.getFileName())))
            .map(home::resolveSibling);
    return Stream.concat(inside, beside).filter(Files::isRegularFile).map(MpiFolders::real);
  }

  /** The inverse of {@link #librariesIn}. */
  static Path homeOf(Path library) {
    Path folder = library.resolveSibling("");
    for (String layout : LIBRARY_FOLDERS) {
      if (folder.endsWith(layout)) {
        return folder.resolve("../".repeat(Path.of(layout).getNameCount())).normalize();
      }
    }
    return folder;
  }

  /** Where {@code bin/quickstart} puts conda-forge's Open MPI for a user who has no root. */
  static Path quickstartHome(Map<String, String> environment) {
    return UserFolders.data(environment).resolve("runtime");
  }

  public static List<String> folders(Map<String, String> environment, String variable) {
    return Stream.of(environment.getOrDefault(variable, "").split(":", -1))
        .filter(folder -> !folder.isEmpty())
        .toList();
  }

  static Path real(Path existing) {
    try {
      return existing.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
