package org.jmpirun.providers.select;

import java.util.Optional;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;

/**
 * What the MPI library is to be told to use.
 *
 * @param route empty for shared memory alone
 * @param overIp whether the route runs on a network interface rather than on RDMA ports
 * @param sharedMemory whether ranks on one host bypass the route
 * @param local whether no message needs a network
 */
record Selection(
    MpiInstallation mpi,
    Optional<ProviderRoute> route,
    boolean overIp,
    boolean sharedMemory,
    boolean local) {

  static Selection sharedMemoryAlone(MpiInstallation mpi) {
    return new Selection(mpi, Optional.empty(), false, true, true);
  }

  boolean through(Driver driver) {
    return route.filter(r -> r.driver() == driver).isPresent();
  }

  /** Empty for shared memory alone. */
  String provider() {
    return route.map(ProviderRoute::provider).orElse("");
  }
}
