package org.jmpirun.e2e.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jmpirun.base.Installation;

/**
 * The real MPI libraries that {@code bin/test} installs: two of Debian's, three of conda-forge's.
 */
public enum MpiLibrary {
  OPEN_MPI_4("Open MPI v4", system("openmpi"), "/usr/bin/mpirun.openmpi", "../../libmpi.so.40"),
  MPICH_4("MPICH Version:\t4", system("mpich"), "/usr/bin/mpiexec.mpich", "../../libmpich.so.12"),
  OPEN_MPI_5("Open MPI v5", conda("openmpi5"), "bin/mpirun", "libmpi.so.40"),
  MPICH_5("MPICH Version:      5", conda("mpich5"), "bin/mpiexec", "libmpi.so.12"),
  INTEL("Intel(R) MPI", conda("intel"), "bin/mpiexec.hydra", "libmpi.so.12");

  private static final Set<Path> COMPILED = new HashSet<>();

  private final String versionStart;
  private final Path home;
  private final String launcher;
  private final String library;

  MpiLibrary(String versionStart, Path home, String launcher, String library) {
    this.versionStart = versionStart;
    this.home = home;
    this.launcher = launcher;
    this.library = library;
  }

  /** How the text of {@code MPI_Get_library_version} starts. */
  public String versionStart() {
    return versionStart;
  }

  /** The folder to give {@code --mpi}. Outside CI, a missing library skips the test. */
  public Path home() {
    assumeTrue(Files.isDirectory(home) || System.getenv("CI") != null, this + " is not installed");
    return home;
  }

  /** The library's own {@code mpirun}. */
  public Path launcher() {
    return home().resolve(launcher);
  }

  public Path sharedObject() {
    return home().resolve("lib").resolve(library).normalize();
  }

  public boolean isOpenMpi() {
    return this == OPEN_MPI_4 || this == OPEN_MPI_5;
  }

  /** Builds {@code src/test/resources/c/NAME.c} against this library, once in a JVM. */
  public synchronized Path compile(String name) {
    Path program = Project.scratch().resolve(name + "-" + this);
    if (COMPILED.add(program)) {
      // Intel's run-time package has no header; its ABI is MPICH's.
      Path headers = (this == INTEL ? MPICH_4 : this).home().resolve("include");
      List<Object> words = new ArrayList<>(List.of("gcc", "-O2", "-g", "-Wall", "-I", headers));
      words.addAll(List.of("-o", program, Project.resource("c/" + name + ".c"), sharedObject()));
      if (name.equals("oracle")) {
        words.addAll(List.of("-Wextra", "-Werror"));
      }
      if (!home.startsWith("/usr")) {
        words.add("-Wl,--allow-shlib-undefined,-rpath," + sharedObject().getParent());
      }
      Command.of(words).run().succeeded();
    }
    return program;
  }

  private static Path system(String name) {
    return Path.of("/usr/lib", Installation.machine() + "-linux-gnu", name);
  }

  private static Path conda(String name) {
    String data =
        System.getenv().getOrDefault("XDG_DATA_HOME", System.getenv("HOME") + "/.local/share");
    return Path.of(data, "jmpirun/test", name);
  }
}
