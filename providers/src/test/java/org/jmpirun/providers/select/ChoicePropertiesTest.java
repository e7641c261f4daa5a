package org.jmpirun.providers.select;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.mpi.MpiInstallation;

class ChoicePropertiesTest {
  @Provide
  Arbitrary<MpiInstallation> libraries() {
    return Arbitraries.of(Hosts.OPEN_MPI, Hosts.MPICH, Hosts.MPICH_UCX, Hosts.INTEL);
  }

  /** Mostly alike hosts, as in real clusters. */
  @Provide
  Arbitrary<List<List<Port>>> clusters() {
    Arbitrary<List<Port>> ports =
        Arbitraries.of(
                Hosts.infiniBand("mlx5_1", 56),
                Hosts.OMNI_PATH,
                Hosts.E810,
                Hosts.BROADCOM,
                Hosts.ROCE,
                Hosts.DOWN)
            .list()
            .uniqueElements()
            .ofMaxSize(3);
    return ports.flatMap(
        usual ->
            Arbitraries.oneOf(Arbitraries.just(usual), Arbitraries.just(usual), ports)
                .list()
                .ofMinSize(2)
                .ofMaxSize(4));
  }

  @Provide
  Arbitrary<String> providers() {
    return Arbitraries.of(ProviderRoute.PROVIDERS);
  }

  @Property
  void aNamedProviderIsUsedOrTheRefusalOffersOnlyWhatWorks(
      @ForAll("libraries") MpiInstallation mpi,
      @ForAll("clusters") List<List<Port>> cluster,
      @ForAll("providers") String provider) {
    Hosts hosts = hosts(mpi, cluster);
    try {
      assertThat(hosts.choose(provider).name()).isEqualTo(provider);
    } catch (Refusal refusal) {
      for (String other : ProviderRoute.PROVIDERS) {
        assertThat(refusal.getMessage().contains("--provider " + other))
            .isEqualTo(tryChoose(hosts, other).isPresent());
      }
    }
  }

  @Property
  void autoIgnoresTheHostsOrderAndNeverLeavesAFastPortIdleInSilence(
      @ForAll("libraries") MpiInstallation mpi, @ForAll("clusters") List<List<Port>> cluster) {
    ProviderChoice choice = hosts(mpi, cluster).choose("auto");
    assertThat(hosts(mpi, new ArrayList<>(cluster.reversed())).choose("auto").name())
        .isEqualTo(choice.name());
    boolean fast = cluster.stream().flatMap(List::stream).anyMatch(Port::isFast);
    assertThat(choice.notices().stream().anyMatch(n -> n.contains("idle")))
        .isEqualTo(fast && choice.name().equals("tcp"));
  }

  @Property
  void aUsersOwnValueIsNeverReplaced(
      @ForAll("libraries") MpiInstallation mpi,
      @ForAll("clusters") List<List<Port>> cluster,
      @ForAll("providers") String provider) {
    Hosts hosts = hosts(mpi, cluster);
    ProviderChoice first = hosts.choose(provider + ",tcp");
    first.variables(0).forEach(hosts::env);
    assertThat(hosts.choose(first.name()).variables(0).keySet())
        .isSubsetOf(
            "FI_PROVIDER", "I_MPI_OFI_PROVIDER", "I_MPI_FABRICS", "OMPI_MCA_pml", "OMPI_MCA_mtl");
  }

  /** Their names in UCX and Open MPI are cuda_copy, cuda_ipc, gdr_copy, rocm_* and smcuda. */
  @Property
  void noListOfTransportsLosesThoseForGpuMemory(
      @ForAll("libraries") MpiInstallation mpi,
      @ForAll("clusters") List<List<Port>> cluster,
      @ForAll("providers") String provider,
      @ForAll boolean oneHost) {
    ProviderChoice choice =
        oneHost
            ? hosts(mpi, cluster.subList(0, 1)).choose("auto")
            : hosts(mpi, cluster).choose(provider + ",tcp");
    for (String name : List.of("UCX_TLS", "OMPI_MCA_btl")) {
      assertThat(choice.variables(0).getOrDefault(name, "^"))
          .startsWith("^")
          .doesNotContain("cuda", "gdr", "rocm");
    }
  }

  private static Optional<ProviderChoice> tryChoose(Hosts hosts, String provider) {
    try {
      return Optional.of(hosts.choose(provider));
    } catch (Refusal refused) {
      return Optional.empty();
    }
  }

  private static Hosts hosts(MpiInstallation mpi, List<List<Port>> cluster) {
    Hosts hosts = new Hosts(mpi);
    cluster.forEach(ports -> hosts.host(ports.toArray(Port[]::new)));
    return hosts;
  }
}
