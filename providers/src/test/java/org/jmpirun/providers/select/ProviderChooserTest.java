package org.jmpirun.providers.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.jmpirun.providers.select.Hosts.BROADCOM;
import static org.jmpirun.providers.select.Hosts.DOWN;
import static org.jmpirun.providers.select.Hosts.E810;
import static org.jmpirun.providers.select.Hosts.INTEL;
import static org.jmpirun.providers.select.Hosts.MPICH;
import static org.jmpirun.providers.select.Hosts.MPICH_UCX;
import static org.jmpirun.providers.select.Hosts.OMNI_PATH;
import static org.jmpirun.providers.select.Hosts.OPEN_MPI;
import static org.jmpirun.providers.select.Hosts.ROCE;
import static org.jmpirun.providers.select.Hosts.infiniBand;

import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.fabric.Port.Adapter;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.junit.jupiter.api.Test;

class ProviderChooserTest {
  private static final Port FDR = infiniBand("mlx5_0", 56);
  private static final Port EDR = infiniBand("mlx5_0", 100);

  private static Hosts two(MpiInstallation mpi, Port... ports) {
    return new Hosts(mpi).host(ports).host(ports);
  }

  @Test
  void autoTakesTheProviderMadeForTheHardware() {
    assertThat(two(INTEL, FDR).choose("auto").name()).isEqualTo("mlx");
    assertThat(two(INTEL, ROCE).choose("auto").name()).isEqualTo("mlx");
    assertThat(two(INTEL, OMNI_PATH).choose("auto").name()).isEqualTo("psm2");
    assertThat(two(INTEL, E810).choose("auto").name()).isEqualTo("psm3");
    assertThat(two(INTEL, BROADCOM).choose("auto").name()).isEqualTo("verbs");
  }

  @Test
  void autoWithoutFastPortsIsTcpWithAReasonForEachOther() {
    ProviderChoice choice = two(OPEN_MPI).choose("auto");
    assertThat(choice.transport()).isEqualTo("Open MPI's own tcp on eth0 (10.0.0.0/16), 10 Gbit/s");
    assertThat(choice.notices()).isEmpty();
    assertThat(choice.passedOver())
        .containsExactly(
            "mlx passed over: n1, n2: no InfiniBand port",
            "psm2 passed over: n1, n2: no Omni-Path port",
            "psm3 passed over: n1, n2: no Intel Ethernet RDMA port",
            "verbs passed over: n1, n2: no InfiniBand, RoCE or iWARP port");
  }

  @Test
  void autoOnOneHostIsSharedMemoryWhateverTheHardware() {
    ProviderChoice choice = new Hosts(INTEL).host(EDR).choose("auto");
    assertThat(choice.provider()).isEmpty();
    assertThat(choice.fabrics()).isEqualTo("shm");
    assertThat(choice.variables(0)).contains(entry("FI_PROVIDER", "tcp"));
    assertThat(new Hosts(INTEL).env("I_MPI_FABRICS", "shm").host().choose("auto").variables(0))
        .contains(entry("I_MPI_FABRICS", "shm"));
  }

  @Test
  void mlxIsConfinedToEachHostsPorts() {
    Port second = infiniBand("mlx5_1", 56);
    ProviderChoice choice =
        new Hosts(OPEN_MPI)
            .layer(
                Driver.UCX, new LibraryFacts("1.13.1", List.of("mlx5_0", "mlx5_1", "mlx5_9"), ""))
            .host(FDR, second, ROCE)
            .host(DOWN, second)
            .choose("mlx");
    assertThat(choice.transport())
        .isEqualTo(
            "UCX 1.13.1 on mlx5_0:1, mlx5_1:1, InfiniBand, 56 Gbit/s, active on 2 of 2 hosts");
    assertThat(choice.variables(0))
        .contains(
            entry("UCX_NET_DEVICES", "mlx5_0:1,mlx5_1:1"),
            entry("UCX_TLS", "^tcp"),
            entry("OMPI_MCA_pml", "ucx"));
    assertThat(choice.variables(1)).contains(entry("UCX_NET_DEVICES", "mlx5_1:1"));
    assertThat(choice.notices()).singleElement().asString().contains("n2: mlx5_1:1 at 56 Gbit/s");
  }

  @Test
  void theSlowestPortGivesTheSpeedAndIsNamed() {
    ProviderChoice choice = new Hosts(MPICH).host(EDR).host(FDR).host(EDR).choose("auto");
    assertThat(choice.gigabits()).hasValue(56);
    assertThat(choice.notices())
        .singleElement()
        .asString()
        .contains("100 Gbit/s", "(n2: mlx5_0:1 at 56 Gbit/s)");
  }

  @Test
  void aDownPortRefusesANamedProviderAndWarnsUnderAuto() {
    Hosts hosts = new Hosts(OPEN_MPI).host(FDR).host(DOWN).host();
    assertThatThrownBy(() -> hosts.choose("mlx"))
        .hasMessage(
            """
            provider mlx cannot be used with Open MPI 4.1.4:
              n2: InfiniBand port mlx5_0:1 is down
              n3: no InfiniBand port
            What would work: --provider tcp.""");
    assertThat(hosts.choose("auto").notices())
        .singleElement()
        .asString()
        .contains("using tcp", "idle (n1: mlx5_0:1", "n2: InfiniBand port mlx5_0:1 is down");
  }

  @Test
  void aListIsAnOrderOfPreferenceAndFallingBackIsSaid() {
    assertThat(two(INTEL, FDR).choose("verbs,mlx").name()).isEqualTo("verbs");
    ProviderChoice choice =
        two(INTEL).env("FI_PROVIDER", "mlx,tcp").choose("mlx,tcp", "FI_PROVIDER");
    assertThat(choice.variables(0))
        .contains(entry("FI_PROVIDER", "tcp"), entry("I_MPI_OFI_PROVIDER", "tcp"));
    assertThat(choice.notices())
        .singleElement()
        .asString()
        .contains("using provider tcp", "no InfiniBand port");
  }

  @Test
  void infiniBandAndRoceCannotTalk() {
    assertThatThrownBy(() -> new Hosts(OPEN_MPI).host(ROCE).host(FDR).choose("mlx"))
        .hasMessageContaining("n1: port mlx5_9:1 is RoCE, and other hosts have InfiniBand");
  }

  @Test
  void aLibraryWithoutTheDriverIsRefusedWithWhatWouldWork() {
    assertThatThrownBy(() -> two(MPICH_UCX, FDR).choose("verbs"))
        .hasMessageContaining("n1, n2: MPICH 4.0.2 was built without libfabric")
        .hasMessageEndingWith("What would work: --provider mlx or --provider tcp.");
  }

  @Test
  void aProviderThatCannotOpenItsPortIsRefusedEvenOnOneHost() {
    Hosts host =
        new Hosts(INTEL)
            .layer(Driver.LIBFABRIC, new LibraryFacts("2.2.0", List.of("tcp", "verbs"), ""))
            .host(FDR);
    assertThatThrownBy(() -> host.choose("mlx", "FI_PROVIDER"))
        .hasMessageContaining("n1: libfabric 2.2.0 offers no mlx provider here")
        .hasMessageEndingWith("--provider verbs or --provider tcp.");
  }

  @Test
  void aLayerThatDoesNotLoadGivesWayToAnotherRoute() {
    Hosts hosts =
        new Hosts(MPICH)
            .layer(Driver.LIBFABRIC, new LibraryFacts("", List.of(), "it crashed"))
            .host()
            .host();
    assertThat(hosts.choose("tcp").variables(0))
        .contains(entry("MPIR_CVAR_CH4_NETMOD", "ucx"), entry("UCX_NET_DEVICES", "eth0"));
  }

  @Test
  void onOneHostMissingHardwareIsANotice() {
    ProviderChoice openMpi = new Hosts(OPEN_MPI).host().choose("mlx");
    assertThat(openMpi.notices()).singleElement().asString().contains("no InfiniBand port");
    assertThat(openMpi.transport()).isEqualTo("UCX on shared memory");
    assertThat(openMpi.provider()).hasValue("mlx");
    assertThat(openMpi.fabrics()).isEqualTo("shm-ofi");
    assertThat(openMpi.gigabits()).isEmpty();
    assertThat(new Hosts(INTEL).host().choose("mlx").variables(0))
        .contains(entry("I_MPI_FABRICS", "shm:ofi"), entry("FI_PROVIDER", "tcp"));
  }

  @Test
  void withoutSharedMemoryOneHostNeedsTheHardwareToo() {
    Hosts host = new Hosts(MPICH).env("I_MPI_FABRICS", "OFI").host();
    assertThatThrownBy(() -> host.choose("mlx")).hasMessageContaining("n1: no InfiniBand port");
    assertThat(host.choose("tcp").fabrics()).isEqualTo("ofi");
    assertThat(host.choose("tcp").variables(0))
        .contains(entry("MPIR_CVAR_NOLOCAL", "1"), entry("FI_TCP_IFACE", "lo"));
  }

  @Test
  void fabricsThatCannotApplyAreSaid() {
    assertThatThrownBy(() -> two(INTEL).env("I_MPI_FABRICS", "shm").choose("auto"))
        .hasMessageStartingWith("I_MPI_FABRICS=shm cannot join 2 hosts");
    ProviderChoice old = two(INTEL).env("I_MPI_FABRICS", "shm:dapl").choose("auto");
    assertThat(old.notices()).singleElement().asString().contains("shm:dapl is ignored");
    assertThat(old.variables(0)).contains(entry("I_MPI_FABRICS", "shm:ofi"));
  }

  @Test
  void aSoftwareTransportNeedsNoHardware() {
    assertThat(two(OPEN_MPI).env("UCX_TLS", "tcp,self").choose("mlx").transport())
        .startsWith("UCX over tcp on eth0");
    assertThat(two(INTEL).env("PSM3_HAL", "sockets").choose("psm3").variables(0))
        .contains(entry("PSM3_NIC", "eth0"))
        .doesNotContainKey("PSM3_HAL");
    assertThatThrownBy(() -> two(OPEN_MPI, FDR).env("UCX_TLS", "sm,self").choose("mlx"))
        .hasMessageContaining("UCX_TLS=sm,self rules out RDMA");
  }

  @Test
  void aLowLockedMemoryLimitWarnsAndATinyOneRefuses() {
    assertThat(new Hosts(OPEN_MPI).host(FDR).lockedBytes(8 << 20).host(FDR).choose("mlx").notices())
        .singleElement()
        .asString()
        .contains("locked-memory limit is low (n2: 8 MiB)", "limits.conf");
    Hosts tiny = new Hosts(OPEN_MPI).host(FDR).lockedBytes(64 << 10).host(FDR);
    assertThatThrownBy(() -> tiny.choose("mlx"))
        .hasMessageContaining("n2: the locked-memory limit is 64 KiB");
    assertThat(tiny.choose("auto").name()).isEqualTo("tcp");
  }

  @Test
  void foreignHardwareIsLeftToTheLibraryUnlessItsProviderIsNamed() {
    Port efa = new Port("rdmap0s6", 1, Adapter.FOREIGN, "efa", "active", 100_000);
    Hosts hosts =
        new Hosts(OPEN_MPI)
            .layer(Driver.LIBFABRIC, new LibraryFacts("1.22.0", List.of("efa"), ""))
            .host(efa)
            .host(efa);
    assertThat(hosts.choose("auto").name()).isEqualTo("native");
    assertThat(hosts.choose("auto").notices())
        .singleElement()
        .asString()
        .contains("Open MPI 4.1.4 chooses");
    assertThat(hosts.choose("efa").transport()).isEqualTo("libfabric 1.22.0 efa (untested)");
    assertThat(hosts.choose("efa").variables(0))
        .contains(entry("OMPI_MCA_mtl_ofi_provider_include", "efa"));
    assertThatThrownBy(() -> hosts.choose("cxi")).hasMessageContaining("offers no cxi provider");
  }

  @Test
  void aUsersOwnTransportStandsAndFiProviderPassesThrough() {
    ProviderChoice choice =
        two(OPEN_MPI, FDR)
            .env("OMPI_MCA_btl", "tcp,self")
            .env("FI_PROVIDER", "efa")
            .choose("efa", "FI_PROVIDER");
    assertThat(choice.transport())
        .startsWith("chosen by Open MPI 4.1.4 from OMPI_MCA_btl=tcp,self; any tcp goes over eth0");
    assertThat(choice.variables(0))
        .doesNotContainKeys("FI_PROVIDER", "OMPI_MCA_pml", "OMPI_MCA_btl");
  }

  @Test
  void aUsersOwnTransportMustAgreeWithTheFlag() {
    assertThatThrownBy(() -> two(OPEN_MPI, FDR).env("OMPI_MCA_pml", "ob1").choose("mlx"))
        .isInstanceOfSatisfying(Refusal.class, r -> assertThat(r.exitCode()).isEqualTo(2))
        .hasMessageStartingWith("--provider mlx conflicts with OMPI_MCA_pml=ob1");
    assertThatThrownBy(() -> two(OPEN_MPI, FDR).env("OMPI_MCA_btl", "self,tcp").choose("mlx"))
        .hasMessageContaining("conflicts");
    assertThatThrownBy(() -> two(MPICH, FDR).env("MPIR_CVAR_CH4_NETMOD", "ofi").choose("mlx"))
        .hasMessageContaining("conflicts");
    assertThat(two(OPEN_MPI, FDR).env("OMPI_MCA_btl", "^openib").choose("mlx").name())
        .isEqualTo("mlx");
    assertThat(two(OPEN_MPI).env("OMPI_MCA_mtl", "ofi").choose("tcp").transport())
        .startsWith("libfabric tcp on eth0");
  }

  @Test
  void namesAreReadAsPeopleTypeThem() {
    assertThat(two(INTEL, FDR).choose(" Verbs;ofi_rxm , TCP,").name()).isEqualTo("verbs");
    assertThat(two(INTEL).choose("^psm3", "FI_PROVIDER").name()).isEqualTo("native");
    assertThatThrownBy(() -> two(INTEL).choose("tcp,mxl"))
        .hasMessageStartingWith("unknown provider mxl in --provider. Did you mean mlx?");
    assertThatThrownBy(() -> two(INTEL).choose("mlx,auto"))
        .hasMessageContaining("cannot stand in a list");
  }

  @Test
  void mixedOrMissingLibrariesAreNamed() {
    Hosts hosts = new Hosts(OPEN_MPI).host().host();
    FabricSurvey survey = hosts.all.getFirst().fabric();
    FabricHost.requireOneMpi(hosts.all);
    hosts.all.add(new FabricHost("new", Optional.of(Hosts.mpi(Family.OPEN_MPI, "5.0.11")), survey));
    assertThatThrownBy(() -> FabricHost.requireOneMpi(hosts.all))
        .hasMessageContaining("n1, n2: Open MPI 4.1.4\n  new: Open MPI 5.0.11");
    hosts.all.add(new FabricHost("bare", Optional.empty(), survey));
    assertThat(hosts.choose("auto").variables(3)).containsKey("UCX_ERROR_SIGNALS");
    assertThatThrownBy(() -> hosts.choose("tcp")).hasMessageContaining("bare: none");
  }

  @Test
  void aRefusalStaysShortOnTenThousandHosts() {
    Hosts hosts = new Hosts(OPEN_MPI);
    for (int i = 0; i < 10_000; i++) {
      hosts.host(i % 2 == 0 ? FDR : DOWN);
    }
    assertThatThrownBy(() -> hosts.choose("mlx"))
        .hasMessageContaining("and 4992 more: InfiniBand port mlx5_0:1 is down")
        .message()
        .hasSizeLessThan(300);
  }
}
