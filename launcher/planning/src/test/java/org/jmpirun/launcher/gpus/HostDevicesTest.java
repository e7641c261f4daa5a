package org.jmpirun.launcher.gpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.gpus.MemoryVerdict.FAILED;
import static org.jmpirun.launcher.gpus.MemoryVerdict.PASSED;
import static org.jmpirun.launcher.gpus.MemoryVerdict.SKIPPED;
import static org.jmpirun.launcher.gpus.MemoryVerdict.STAND_IN;
import static org.jmpirun.launcher.gpus.SavedHost.AMD;
import static org.jmpirun.launcher.gpus.SavedHost.INTEL;
import static org.jmpirun.launcher.gpus.SavedHost.NVIDIA;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.Inventory;
import org.jmpirun.gpu.Vendor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostDevicesTest {
  private static final DeviceInfo CPU = device(Vendor.AMD, true, Optional.empty());
  private static final DeviceInfo CARD = device(Vendor.NVIDIA, false, Optional.of("0000:10:00.0"));
  private static final DeviceInfo INTEGRATED = device(Vendor.INTEL, false, Optional.empty());

  @TempDir Path root;

  @Test
  void consoleChipsAndIntegratedGraphicsAreNotGpusThatNeedADriver() {
    new SavedHost(root)
        .device("0000:00:02.0", INTEL, "0x030000")
        .device("0000:03:00.0", "0x1a03", "0x030000")
        .device("0000:04:00.1", NVIDIA, "0x040300");
    assertThat(host(CPU).forRanks()).containsExactly(CPU);

    new SavedHost(root).device("0000:05:00.0", AMD, "0x120000");
    assertThat(host(CPU).bus()).extracting(PciGpu::address).containsExactly("0000:05:00.0");
  }

  @Test
  void aCardBeatsOtherDevices() {
    assertThat(host(CPU, INTEGRATED, CARD).forRanks()).containsExactly(CARD);
  }

  @Test
  void aCardWithoutADriverIsAnErrorWhateverElseWorks() {
    new SavedHost(root).with(NVIDIA, "0");

    assertThatThrownBy(host(CPU, INTEGRATED)::forRanks)
        .hasMessageContainingAll("nvidia GPU at 0000:10:00.0", "cuda: cuInit failed", "repair");
    assertThatThrownBy(host(CPU)::forRanks).hasMessageContaining("0000:10:00.0");
  }

  @Test
  void aCardWithADeadDriverFailsTheMemoryTestAndNothingStandsIn() {
    new SavedHost(root).with(NVIDIA, "0");
    List<String> lines = new ArrayList<>();

    new MemoryCheckMain(OptionalLong.empty(), Map.of(), lines::add).check(host(CPU));

    assertThat(lines).map(MemoryVerdict::in).containsExactly(Optional.of(FAILED));
  }

  @Test
  void besideAWorkingCardOnlyAMaskedOneWithAKernelDriverCountsAsWithheld() {
    new SavedHost(root).with(NVIDIA, "0", "0").device("0000:20:00.0", NVIDIA, "0x030200");
    HostDevices masked = host(Map.of("CUDA_VISIBLE_DEVICES", "1"), CARD);
    HostDevices unmasked = host(CARD);

    assertThat(masked.unseen()).map(masked::isWithheld).containsExactly(true, false);
    assertThat(unmasked.unseen()).map(unmasked::isWithheld).containsExactly(false, false);
  }

  @Test
  void theMemoryTestPassesOnlyIfSomethingWasTestedAndNothingFailed() {
    assertThat(MemoryVerdict.in(MemoryCheckMain.verdict(CARD, "1G", 1))).contains(FAILED);
    assertThat(MemoryVerdict.in(MemoryCheckMain.verdict(CARD, "1G", 0))).contains(PASSED);
    assertThat(exitCode(PASSED, SKIPPED)).isZero();
    assertThat(exitCode(STAND_IN)).isZero();
    assertThat(exitCode(PASSED, FAILED)).isOne();
    assertThat(exitCode(PASSED, STAND_IN)).isOne();
    assertThat(exitCode(SKIPPED)).isOne();
  }

  private static int exitCode(MemoryVerdict... verdicts) {
    return MemoryCheck.conclude(List.of(verdicts), _ -> {});
  }

  private HostDevices host(DeviceInfo... shown) {
    return host(Map.of(), shown);
  }

  private HostDevices host(Map<String, String> environment, DeviceInfo... shown) {
    return new HostDevices(
        new Inventory(List.of(shown), Map.of(Api.CUDA, "cuInit failed")),
        PciGpu.on(new SavedHost(root).sysroot()),
        environment);
  }

  private static DeviceInfo device(Vendor vendor, boolean isCpu, Optional<String> address) {
    return new DeviceInfo(
        vendor.name(),
        "Device",
        vendor,
        isCpu,
        "generic",
        Optional.empty(),
        address,
        1 << 30,
        OptionalInt.empty(),
        1,
        List.of());
  }
}
