package org.jmpirun.providers.mpi;

import java.util.List;
import java.util.Map;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.faults.MpiFamily;

/**
 * An MPI library on one host.
 *
 * @param version as the library gives it, such as {@code 4.1.4} or {@code 2021.17}
 * @param home the folder that holds its {@code lib} folder
 * @param library the real path of its shared object
 * @param pmixLibraries paths or sonames of a libpmix to serve its ranks with, best first
 * @param variables what its ranks need in their environment; the user's values are merged in
 * @param drivers the communication layers that it was built with
 */
public record MpiInstallation(
    Family family,
    String version,
    String home,
    String library,
    List<String> pmixLibraries,
    Map<String, String> variables,
    List<Driver> drivers) {

  /** Libraries that take the same settings. MPICH's derivatives, Intel's apart, count as MPICH. */
  public enum Family {
    OPEN_MPI("openmpi", "Open MPI"),
    MPICH("mpich", "MPICH"),
    INTEL("intel", "Intel MPI");

    private final String key;
    private final String title;

    Family(String key, String title) {
      this.key = key;
      this.title = title;
    }

    /** Its name in {@code --mpi} and in tuning files. */
    public String key() {
      return key;
    }

    public String title() {
      return title;
    }
  }

  /** A layer through which an MPI library reaches other hosts. */
  public enum Driver {
    LIBFABRIC,
    UCX,
    /** Open MPI's own use of the PSM2 library. */
    PSM2,
    /** The library's own TCP code. */
    SOCKETS
  }

  public int majorVersion() {
    return Integer.parseInt(version.substring(0, (version + ".").indexOf('.')));
  }

  /** As the table of library faults knows it. */
  public LibraryVersion release() {
    return new LibraryVersion(MpiFamily.valueOf(family.name()), version);
  }

  public boolean isBefore(String otherVersion) {
    return release().isBefore(otherVersion);
  }

  /** Such as {@code Open MPI 4.1.4}. */
  public String title() {
    return family.title() + " " + version;
  }
}
