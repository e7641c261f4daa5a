package org.jmpirun.providers.select;

import java.util.List;
import java.util.stream.Collectors;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/**
 * The transport that a user chose in the MPI library's own terms, such as {@code --mca pml ucx}.
 */
record UserTransportChoice(ProviderRequest request, Family family) {
  private static final String PML = "OMPI_MCA_pml";
  private static final String MTL = "OMPI_MCA_mtl";
  private static final String BTL = "OMPI_MCA_btl";
  private static final String NETMOD = "MPIR_CVAR_CH4_NETMOD";

  private static final List<String> NETWORK_BTLS = List.of("tcp", "ofi", "openib", "uct", "usnic");

  boolean exists() {
    return !describe().isEmpty();
  }

  /** Such as {@code OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp}. */
  String describe() {
    List<String> selectors =
        switch (family) {
          case OPEN_MPI -> List.of(PML, MTL, BTL);
          case MPICH -> List.of(NETMOD);
          case INTEL -> List.of();
        };
    return selectors.stream()
        .flatMap(
            name ->
                request.variable(name).stream()
                    .map(value -> request.fileOrigins().getOrDefault(name, name + "=" + value)))
        .collect(Collectors.joining(" "));
  }

  boolean allows(Driver driver) {
    return switch (family) {
      case OPEN_MPI -> openMpiAllows(driver);
      case MPICH -> NameList.of(request, NETMOD).allows(driver == Driver.UCX ? "ucx" : "ofi");
      case INTEL -> true;
    };
  }

  private boolean openMpiAllows(Driver driver) {
    NameList pml = NameList.of(request, PML);
    NameList mtl = NameList.of(request, MTL);
    NameList btl = NameList.of(request, BTL);
    String ourPml = driver == Driver.UCX ? "ucx" : driver == Driver.SOCKETS ? "ob1" : "cm";
    // Asking for a component of another pml means that pml, unless ours is asked for as well.
    boolean meansCm = !mtl.excluding() && !pml.asksFor(ourPml);
    boolean meansOb1 = NETWORK_BTLS.stream().anyMatch(btl::asksFor) && !pml.asksFor(ourPml);
    return pml.allows(ourPml)
        && switch (driver) {
          case UCX -> !meansCm && !meansOb1;
          case SOCKETS -> btl.allows("tcp") && !meansCm;
          case LIBFABRIC -> mtl.allows("ofi") && !meansOb1;
          case PSM2 -> mtl.allows("psm2") && !meansOb1;
        };
  }
}
