package org.jmpirun.providers.select;

import static org.jmpirun.providers.mpi.MpiInstallation.Driver.LIBFABRIC;
import static org.jmpirun.providers.mpi.MpiInstallation.Driver.PSM2;
import static org.jmpirun.providers.mpi.MpiInstallation.Driver.SOCKETS;
import static org.jmpirun.providers.mpi.MpiInstallation.Driver.UCX;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jmpirun.providers.RankSetting;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Every variable that we set to protect ranks, select a provider or shorten the start. */
public final class RankSettings {
  /**
   * The user's values of these went into the choice, and may be lists from which the library would
   * pick in silence. Every other variable is left as the user set it.
   */
  private static final Set<String> NARROWED =
      Set.of("FI_PROVIDER", "I_MPI_OFI_PROVIDER", "I_MPI_FABRICS", "OMPI_MCA_pml", "OMPI_MCA_mtl");

  private static final String SELECTS = "selects the provider, with nothing to fall back on";

  // These say what to leave out. A list of what to use would lose the transports for GPU memory,
  // such as smcuda and cuda_copy, and the library would then take device buffers for host memory.
  private static final String FABRIC_BTLS = "^ofi,openib,uct,usnic,ugni,portals4";
  private static final String FABRIC_TRANSPORTS = "^ib,ugni";

  private static final String UCX_WARNINGS = "UCX_WARN_INVALID_CONFIG";

  private final List<RankSetting> settings = new ArrayList<>();

  private RankSettings() {}

  static List<RankSetting> selecting(Selection selection) {
    RankSettings table = new RankSettings();
    switch (selection.mpi().family()) {
      case OPEN_MPI -> table.openMpi(selection);
      case MPICH -> table.mpich(selection);
      case INTEL -> table.intel(selection);
    }
    table.layers(selection);
    return table.settings;
  }

  /** The variable that confines a route to one network interface. */
  static String interfaceVariable(ProviderRoute route) {
    return switch (route.driver()) {
      case SOCKETS ->
          route.family() == Family.OPEN_MPI
              ? InterfaceLimit.OPEN_MPI_INCLUDE
              : "MPIR_CVAR_NEMESIS_TCP_NETWORK_IFACE";
      case UCX -> "UCX_NET_DEVICES";
      case LIBFABRIC, PSM2 -> route.provider().equals("psm3") ? "PSM3_NIC" : "FI_TCP_IFACE";
    };
  }

  /** The variables that confine a provider to a host's chosen ports, as far as it can be told. */
  static Map<String, String> portVariables(String provider, List<Port> ports) {
    if (provider.equals("mlx") && !ports.isEmpty()) {
      return Map.of(
          "UCX_NET_DEVICES", ports.stream().map(Port::name).collect(Collectors.joining(",")));
    }
    List<String> devices = ports.stream().map(Port::device).distinct().toList();
    if (devices.size() != 1 || provider.equals("psm2")) {
      return Map.of();
    }
    return Map.of(
        provider.equals("psm3") ? "PSM3_NIC" : "FI_VERBS_DEVICE_NAME", devices.getFirst());
  }

  /** Whether we may set the variable, given the user's. */
  static boolean isOursToSet(String name, Map<String, String> environment) {
    // Open MPI rejects an include list beside an exclude list.
    boolean opposed =
        name.equals(InterfaceLimit.OPEN_MPI_INCLUDE)
            && environment.containsKey(InterfaceLimit.OPEN_MPI_EXCLUDE);
    boolean needless = name.equals(UCX_WARNINGS) && environment.containsKey("UCX_TLS");
    return NARROWED.contains(name) || !(environment.containsKey(name) || opposed || needless);
  }

  private void openMpi(Selection s) {
    boolean alone = s.route().isEmpty();
    boolean mtl = s.through(LIBFABRIC) || s.through(PSM2);
    String tcpBtls = FABRIC_BTLS + (s.sharedMemory() ? "" : ",vader,sm,smcuda");
    set(alone, "OMPI_MCA_pml", "ob1", "the others load fabric libraries, which takes 0.2 s");
    set(
        alone || s.through(UCX),
        "OMPI_MCA_btl",
        FABRIC_BTLS,
        "looking for fabrics takes up to 1 s");
    set(s.through(SOCKETS), "OMPI_MCA_pml", "ob1", SELECTS);
    set(s.through(SOCKETS), "OMPI_MCA_btl", tcpBtls, SELECTS);
    set(s.through(UCX), "OMPI_MCA_pml", "ucx", SELECTS);
    set(s.through(UCX), "OMPI_MCA_pml_ucx_tls", "any", "UCX_TLS decides instead");
    set(s.through(UCX), "OMPI_MCA_pml_ucx_devices", "any", "UCX_NET_DEVICES decides instead");
    set(mtl, "OMPI_MCA_pml", "cm", SELECTS);
    set(mtl, "OMPI_MCA_mtl", s.through(PSM2) ? "psm2" : "ofi", SELECTS);
    set(s.through(LIBFABRIC), "OMPI_MCA_mtl_ofi_provider_include", s.provider(), SELECTS);
    set(
        s.through(UCX) && !s.local() && !s.overIp(),
        "OMPI_MCA_osc",
        "ucx,sm",
        "windows use the same ports");
    set(
        !s.through(UCX) || s.local() || s.overIp(),
        "OMPI_MCA_osc",
        "^ucx",
        "Debian's default leaves windows no way over tcp");
    set(
        s.local(),
        InterfaceLimit.OPEN_MPI_INCLUDE,
        "lo",
        "spawned ranks reach their parents by tcp");
  }

  private void mpich(Selection s) {
    boolean alone = s.route().isEmpty();
    boolean hasUcx = s.mpi().drivers().contains(UCX);
    set(s.through(UCX), "MPIR_CVAR_CH4_NETMOD", "ucx", SELECTS);
    set(s.through(LIBFABRIC), "MPIR_CVAR_CH4_NETMOD", "ofi", SELECTS);
    set(alone && hasUcx, "MPIR_CVAR_CH4_NETMOD", "ucx", "UCX can do without a network");
    denyUcxFabrics(alone && hasUcx, ",tcp", "opens no fabric");
    set(
        alone && !hasUcx,
        "FI_PROVIDER",
        "tcp",
        "MPICH must open a provider, and this one is always there");
    set(!s.sharedMemory(), "MPIR_CVAR_NOLOCAL", "1", "I_MPI_FABRICS=ofi asks for no shared memory");
  }

  private void intel(Selection s) {
    String fabrics = s.sharedMemory() ? "shm:ofi" : "ofi";
    set(s.route().isEmpty(), "I_MPI_FABRICS", "shm", "opens no fabric");
    set(s.route().isPresent(), "I_MPI_FABRICS", fabrics, SELECTS);
    set(
        s.route().isPresent(),
        "I_MPI_OFI_PROVIDER",
        s.provider(),
        "it must agree with FI_PROVIDER");
  }

  private void layers(Selection s) {
    boolean mlx = s.provider().equals("mlx");
    set(s.through(LIBFABRIC), "FI_PROVIDER", s.provider(), SELECTS);
    set(mlx && !s.overIp(), "UCX_TLS", "^tcp", "UCX would drop to tcp with only a warning");
    denyUcxFabrics(s.through(UCX) && !mlx, s.sharedMemory() ? "" : ",sm", SELECTS);
    set(
        s.provider().equals("psm3") && !s.overIp(),
        "PSM3_HAL",
        "verbs",
        "PSM3 would drop to sockets");
  }

  private void denyUcxFabrics(boolean when, String more, String reason) {
    set(when, "UCX_TLS", FABRIC_TRANSPORTS + more, reason);
    set(when, UCX_WARNINGS, "n", "UCX 1.13 warns even of a denied transport that it lacks");
  }

  private void set(boolean when, String name, String value, String reason) {
    if (when) {
      settings.add(new RankSetting(name, value, reason));
    }
  }
}
