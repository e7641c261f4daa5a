package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Sysroot;
import org.jmpirun.e2e.support.SavedHost;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.fabric.FabricSurveyor;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.select.FabricHost;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.providers.select.ProviderChooser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From saved sysfs trees to the choice for two such hosts. */
class SavedFabricsTest {
  private static final MpiInstallation MPI =
      new MpiInstallation(
          MpiInstallation.Family.INTEL,
          "2021.17",
          "/opt",
          "/opt/lib/libmpi.so.12",
          List.of(),
          Map.of(),
          List.of(MpiInstallation.Driver.LIBFABRIC));

  @TempDir Path root;

  @Test
  void infiniBandBeatsRoceOnTheSameHost() {
    SavedHost.in(root).roce("mlx5_0", 200).infiniBand("ibp59s0", 56);
    assertThat(choose("auto").transport())
        .endsWith("mlx on ibp59s0:1, InfiniBand, 56 Gbit/s, active on 2 of 2 hosts");
  }

  @Test
  void roceServesWhereInfiniBandIsDown() {
    SavedHost.in(root).roce("mlx5_0", 25).infiniBand("mlx5_1", 100).down("mlx5_1");
    assertThat(choose("auto").transport()).contains("mlx5_0:1, RoCE, 25 Gbit/s");
    assertThat(choose("auto").network()).hasValue("RoCE");
    assertThat(choose("auto").ports())
        .containsExactly(
            "Ports on a, b: mlx5_0:1, RoCE, 25 Gbit/s, active; mlx5_1:1, InfiniBand, 100 Gbit/s, down");
  }

  @Test
  void omniPathIsToldByItsDriver() {
    SavedHost.in(root).omniPath("opap24s0");
    assertThat(choose("auto").transport()).contains("psm2 on opap24s0:1, Omni-Path, 100 Gbit/s");
  }

  @Test
  void intelEthernetMayBeIwarpAndRatesMayBeFractions() {
    SavedHost.in(root)
        .port("iwp1s0", "ice", "Ethernet", "2.5 Gb/sec (1X SDR)")
        .file("sys/class/infiniband/iwp1s0/node_type", "4: RNIC");
    assertThat(choose("auto").transport()).contains("psm3 on iwp1s0:1, iWARP, 2.5 Gbit/s");
  }

  @Test
  void emulatedRdmaIsUsedOnlyWhenNamed() {
    SavedHost.in(root).file("sys/class/infiniband/rxe0/ports/1/link_layer", "Ethernet");
    assertThat(choose("auto").name()).isEqualTo("tcp");
    assertThat(choose("auto").notices()).isEmpty();
    assertThat(choose("verbs").variables(0)).containsEntry("FI_VERBS_DEVICE_NAME", "rxe0");
  }

  @Test
  void efaIsLeftToTheLibrary() {
    SavedHost.in(root).port("rdmap0s6", "efa", "Unknown", "100 Gb/sec (4X EDR)");
    assertThat(choose("auto").name()).isEqualTo("native");
  }

  @Test
  void theLockedMemoryLimitIsReadAndRootIsExempt() {
    SavedHost host = SavedHost.in(root).infiniBand("mlx5_0", 100).lockedMemory(8 << 20);
    assertThat(choose("mlx").notices()).singleElement().asString().contains("a, b: 8 MiB");
    host.file("proc/self/status", "CapEff:\t000001ffffffffff");
    assertThat(choose("mlx").notices()).isEmpty();
  }

  @Test
  void whatTheCopyLacksIsUnknown() {
    assertThat(choose("mlx").name()).isEqualTo("mlx");
    assertThat(choose("mlx").ports()).containsExactly("Ports on a, b: unknown");
  }

  private ProviderChoice choose(String provider) {
    ProviderRequest request =
        ProviderRequest.of(provider, "--provider", Optional.empty(), Map.of());
    FabricSurvey survey =
        FabricSurveyor.survey(request, true, Optional.empty(), Map.of(), new Sysroot(root));
    return ProviderChooser.choose(
        request,
        List.of(
            new FabricHost("a", Optional.of(MPI), survey),
            new FabricHost("b", Optional.of(MPI), survey)));
  }
}
