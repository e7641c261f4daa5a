package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.fabric.FabricSurvey.Source;
import org.jmpirun.providers.fabric.NetInterface;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.fabric.Port.Adapter;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Builds the surveys of a job's hosts, named n1, n2 and so on, and chooses for them. */
final class Hosts {
  static final MpiInstallation OPEN_MPI = mpi(Family.OPEN_MPI, "4.1.4", Driver.values());
  static final MpiInstallation MPICH = mpi(Family.MPICH, "5.0.2", Driver.LIBFABRIC, Driver.UCX);
  static final MpiInstallation MPICH_UCX = mpi(Family.MPICH, "4.0.2", Driver.UCX);
  static final MpiInstallation INTEL = mpi(Family.INTEL, "2021.17", Driver.LIBFABRIC);

  static final Port OMNI_PATH =
      new Port("hfi1_0", 1, Adapter.OMNI_PATH, "Omni-Path", "active", 100_000);
  static final Port E810 = new Port("irdma0", 1, Adapter.INTEL_ETHERNET, "RoCE", "active", 100_000);
  static final Port BROADCOM =
      new Port("bnxt_re0", 1, Adapter.OTHER_VERBS, "RoCE", "active", 100_000);
  static final Port ROCE = new Port("mlx5_9", 1, Adapter.MELLANOX, "RoCE", "active", 25_000);
  static final Port DOWN = new Port("mlx5_0", 1, Adapter.MELLANOX, "InfiniBand", "down", 10_000);

  final List<FabricHost> all = new ArrayList<>();

  private final MpiInstallation mpi;
  private final Map<String, String> environment = new HashMap<>();
  private final Map<Driver, LibraryFacts> layers = new HashMap<>();
  private Optional<String> iface = Optional.empty();
  private long lockedBytes = FabricSurvey.UNLIMITED;

  Hosts(MpiInstallation mpi) {
    this.mpi = mpi;
  }

  static MpiInstallation mpi(Family family, String version, Driver... drivers) {
    return new MpiInstallation(
        family, version, "/opt", "/opt/lib/libmpi.so", List.of(), Map.of(), List.of(drivers));
  }

  static Port infiniBand(String device, int gigabits) {
    return new Port(device, 1, Adapter.MELLANOX, "InfiniBand", "active", gigabits * 1000);
  }

  static NetInterface net(String name, String address, int gigabits) {
    return new NetInterface(name, List.of(address), gigabits * 1000);
  }

  /** Adds a host on the common Ethernet. */
  Hosts host(Port... ports) {
    int n = all.size() + 1;
    return add(List.of(ports), List.of(net("eth0", "10.0." + n / 256 + "." + n % 256 + "/16", 10)));
  }

  Hosts hostOn(NetInterface... interfaces) {
    return add(List.of(), List.of(interfaces));
  }

  Hosts env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Hosts iface(String value) {
    iface = Optional.of(value);
    return this;
  }

  /** For the hosts added from here on, as is {@link #layer}. */
  Hosts lockedBytes(long bytes) {
    lockedBytes = bytes;
    return this;
  }

  Hosts layer(Driver driver, LibraryFacts layer) {
    layers.put(driver, layer);
    return this;
  }

  ProviderChoice choose(String providers) {
    return choose(providers, "--provider");
  }

  ProviderChoice choose(String providers, String source) {
    return ProviderChooser.choose(ProviderRequest.of(providers, source, iface, environment), all);
  }

  private Hosts add(List<Port> ports, List<NetInterface> others) {
    List<NetInterface> interfaces = new ArrayList<>(others);
    interfaces.addFirst(net("lo", "127.0.0.1/8", 0));
    FabricSurvey survey =
        new FabricSurvey(Source.LIVE, ports, interfaces, lockedBytes, Map.copyOf(layers));
    all.add(new FabricHost("n" + (all.size() + 1), Optional.of(mpi), survey));
    return this;
  }
}
