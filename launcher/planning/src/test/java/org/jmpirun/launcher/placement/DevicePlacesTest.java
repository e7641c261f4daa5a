package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.TopologySurveyor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Four NUMA nodes of four cores hold eth0 and a GPU; a GPU; ib0 (mlx5_0); and a GPU and ib1
 * (hfi1_0). The differential test shows the same machine to the peers.
 */
class DevicePlacesTest {
  private static final Topology CARDS =
      TopologySurveyor.surveyWithDevices(
          new Sysroot(
              Path.of(System.getProperty("jmpirun.home"), "src/test/resources/machines/cards")),
          Map.of());

  @ParameterizedTest
  @CsvSource({
    "ib, 8-11 12-15 8-11",
    "IB1, 12-15 12-15 12-15",
    "ib:2, 8-15 8-15 8-15",
    "gpu, 0-3 4-7 12-15",
    "gpu1, 4-7 4-7 4-7",
    "en, 0-3 0-3 0-3",
    "hfi, 12-15 12-15 12-15",
    "pci:85:00.0, 8-11 8-11 8-11",
    "pci:0000:C7:00.0, 12-15 12-15 12-15",
    "'user:0x2,3', 0 0 3"
  })
  void hydrasDevicesAreTakenInTurn(String binding, String pins) {
    assertThat(job(3).like(LauncherStyle.MPICH).bindTo(binding).pins()).isEqualTo(pins);
  }

  @ParameterizedTest
  @CsvSource({
    "dist:mlx5_0, 8-11 12-15 4-7 0-3",
    "dist:device=ib1:span, 12-15 8-11 0-3 4-7",
    "DIST:hfi1_0:1, 12-15 8-11 0-3 4-7"
  })
  void distFillsTheNearestNodeFirst(String mapping, String pins) {
    assertThat(job(4).mapBy(mapping + ":PE=4").pins()).isEqualTo(pins);
    assertThat(job(2).mapBy(mapping).pins().split(" ", -1)).containsOnly(pins.split(" ", -1)[0]);
  }

  @Test
  void aMissingDeviceIsNamed() {
    assertThatThrownBy(() -> job(1).bindTo("ib7").place()).hasMessageContaining("no device ib7");
    assertThatThrownBy(() -> job(1).mapBy("dist").place()).hasMessageContaining("dist:mlx5_0");
    assertThatThrownBy(() -> job(1).mapBy("ib").bindTo("core").place())
        .hasMessageContaining("one of that kind");
    assertThatThrownBy(() -> Job.on(CARDS.allowing(List.of(0)), "a").bindTo("ib0").place())
        .hasMessageContaining("no CPU next to ib0");
    assertThat(job(1).mapBy("dist:auto").place().notices())
        .singleElement()
        .asString()
        .contains("no single card");
  }

  private static Job job(int ranks) {
    return Job.on(CARDS, "a").n(ranks);
  }
}
