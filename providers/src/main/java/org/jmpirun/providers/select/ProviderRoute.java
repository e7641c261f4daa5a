package org.jmpirun.providers.select;

import static org.jmpirun.providers.mpi.MpiInstallation.Driver.LIBFABRIC;
import static org.jmpirun.providers.mpi.MpiInstallation.Driver.PSM2;
import static org.jmpirun.providers.mpi.MpiInstallation.Driver.SOCKETS;
import static org.jmpirun.providers.mpi.MpiInstallation.Driver.UCX;
import static org.jmpirun.providers.mpi.MpiInstallation.Family.INTEL;
import static org.jmpirun.providers.mpi.MpiInstallation.Family.MPICH;
import static org.jmpirun.providers.mpi.MpiInstallation.Family.OPEN_MPI;

import java.util.List;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** A way in which a family of MPI libraries drives a provider. */
public record ProviderRoute(String provider, Family family, Driver driver) {
  /** In the order in which auto tries them. */
  public static final List<String> PROVIDERS = List.of("mlx", "psm2", "psm3", "verbs", "tcp");

  /** libfabric's other core providers, which a user may name at their own risk. */
  static final List<String> UNTESTED_PROVIDERS =
      List.of(
          "cxi", "efa", "gni", "lnx", "net", "opx", "psm", "shm", "sockets", "ucx", "udp", "usnic");

  /** Every provider on every family, best route first. */
  private static final List<ProviderRoute> TABLE =
      List.of(
          // Upstream libfabric has no mlx; Intel's is a thin layer over UCX.
          new ProviderRoute("mlx", OPEN_MPI, UCX),
          new ProviderRoute("mlx", MPICH, UCX),
          new ProviderRoute("mlx", INTEL, LIBFABRIC),
          new ProviderRoute("psm2", OPEN_MPI, PSM2),
          new ProviderRoute("psm2", OPEN_MPI, LIBFABRIC),
          new ProviderRoute("psm2", MPICH, LIBFABRIC),
          new ProviderRoute("psm2", INTEL, LIBFABRIC),
          new ProviderRoute("psm3", OPEN_MPI, LIBFABRIC),
          new ProviderRoute("psm3", MPICH, LIBFABRIC),
          new ProviderRoute("psm3", INTEL, LIBFABRIC),
          new ProviderRoute("verbs", OPEN_MPI, LIBFABRIC),
          new ProviderRoute("verbs", MPICH, LIBFABRIC),
          new ProviderRoute("verbs", INTEL, LIBFABRIC),
          // Through libfabric, Open MPI would send a host's own messages over tcp as well.
          new ProviderRoute("tcp", OPEN_MPI, SOCKETS),
          new ProviderRoute("tcp", OPEN_MPI, LIBFABRIC),
          new ProviderRoute("tcp", OPEN_MPI, UCX),
          new ProviderRoute("tcp", MPICH, LIBFABRIC),
          new ProviderRoute("tcp", MPICH, UCX),
          new ProviderRoute("tcp", MPICH, SOCKETS),
          new ProviderRoute("tcp", INTEL, LIBFABRIC));

  /** The routes to a provider, best first, whether or not a given build has their drivers. */
  public static List<ProviderRoute> to(String provider, Family family) {
    return PROVIDERS.contains(provider)
        ? TABLE.stream().filter(r -> r.provider.equals(provider) && r.family == family).toList()
        : List.of(new ProviderRoute(provider, family, LIBFABRIC));
  }

  /** The driver's name in messages. */
  public String driverTitle() {
    return switch (driver) {
      case LIBFABRIC -> "libfabric";
      case UCX -> "UCX";
      case PSM2 -> "PSM2";
      case SOCKETS -> family.title() + "'s own tcp";
    };
  }

  boolean isUntested() {
    return !PROVIDERS.contains(provider);
  }
}
