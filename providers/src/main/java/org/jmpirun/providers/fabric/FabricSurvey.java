package org.jmpirun.providers.fabric;

import java.util.List;
import java.util.Map;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;

/**
 * One host's means of reaching others.
 *
 * @param lockedBytes how much memory a rank may lock; {@link #UNLIMITED} also where that is unknown
 * @param layers what libfabric and UCX answered. One is absent where the request didn't need it,
 *     the MPI library lacks it, or the library hides it inside itself.
 */
public record FabricSurvey(
    Source source,
    List<Port> ports,
    List<NetInterface> interfaces,
    long lockedBytes,
    Map<Driver, LibraryFacts> layers) {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** Where the hardware's description came from, and so how much is known. */
  public enum Source {
    LIVE,
    /** A saved host: addresses and what its software offers are unknown. */
    SAVED,
    /** A saved host without the network's part of sysfs: its ports are unknown too. */
    SAVED_WITHOUT_NETWORK
  }

  /** The limit in words, such as {@code 64 KiB} or {@code unlimited}. */
  public String lockedMemory() {
    if (lockedBytes == UNLIMITED) {
      return "unlimited";
    }
    return lockedBytes < 1 << 20 ? (lockedBytes >> 10) + " KiB" : (lockedBytes >> 20) + " MiB";
  }
}
