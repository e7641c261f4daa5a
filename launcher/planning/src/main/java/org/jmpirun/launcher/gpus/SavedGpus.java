package org.jmpirun.launcher.gpus;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Sysroot;
import org.jmpirun.gpu.Vendor;

/** The GPUs in a saved copy of {@code /proc} and {@code /sys}, where no driver can be asked. */
final class SavedGpus {
  private SavedGpus() {}

  static GpuSurvey survey(List<PciGpu> bus, Sysroot sysroot, Map<String, String> environment) {
    Vendor vendor = bus.stream().map(PciGpu::vendor).min(Comparator.naturalOrder()).orElseThrow();
    Map<String, String> masks = VisibleDevices.inForce(vendor, environment);
    List<Gpu> cards =
        bus.stream().filter(card -> card.vendor() == vendor).map(c -> gpu(c, sysroot)).toList();
    List<Gpu> visible = VisibleDevices.apply(cards, masks);
    return visible.isEmpty()
        ? GpuSurvey.failed(
            ExitCode.LAUNCH_FAILED,
            VisibleDevices.describe(masks) + " hides every GPU. Correct or unset it.")
        : GpuSurvey.of(visible, environment);
  }

  private static Gpu gpu(PciGpu card, Sysroot sysroot) {
    String information = "proc/driver/nvidia/gpus/" + card.address() + "/information";
    return new Gpu(
        sysroot.field(information, "GPU UUID:").orElse(card.address()),
        card.number(),
        sysroot.field(information, "Model:").orElse(card.vendor() + " GPU"),
        card.vendor(),
        false,
        "generic",
        "driver unknown",
        card.nearCpus(),
        Optional.empty());
  }
}
