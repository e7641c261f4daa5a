package org.jmpirun.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.kernels.KernelVariant;
import org.jmpirun.launcher.gpus.GpuRequest;
import org.jmpirun.launcher.kernels.KernelSources;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Settings;

/** Reads the GPU options, and the kernels that they name. */
final class GpuOptions {
  private GpuOptions() {}

  /** Empty if the job asks for no GPU. */
  static Optional<GpuRequest> request(Settings settings) {
    OptionalInt gpusPerRank = settings.count(Option.GPUS_PER_RANK);
    OptionalInt ranksPerGpu = settings.count(Option.RANKS_PER_GPU);
    boolean isolate = settings.isOn(Option.ISOLATE_GPUS);
    List<String> kernels = settings.texts(Option.KERNEL);
    if (gpusPerRank.isEmpty() && ranksPerGpu.isEmpty() && !isolate && kernels.isEmpty()) {
      return Optional.empty();
    }
    if (gpusPerRank.orElse(1) > 1 && ranksPerGpu.orElse(1) > 1) {
      throw Refusal.badInput(
          "a rank has several GPUs or shares one, not both. Drop --gpus-per-rank or"
              + " --ranks-per-gpu.");
    }
    boolean reports =
        settings.isOn(Option.DRY_RUN)
            || settings.text(Option.DEBUG).filter(level -> !level.equals("0")).isPresent();
    return Optional.of(
        new GpuRequest(gpusPerRank, ranksPerGpu, isolate, variants(kernels), reports));
  }

  /** A device runs one variant, so a second source for the same API would silently go unused. */
  private static List<KernelVariant> variants(List<String> paths) {
    List<KernelVariant> variants = new ArrayList<>();
    for (String path : paths) {
      List<KernelVariant> more = KernelSources.read(Path.of(path));
      if (more.stream().anyMatch(next -> variants.stream().anyMatch(v -> v.api() == next.api()))) {
        throw Refusal.badInput(
            "--kernel "
                + path
                + " is in the same language as an earlier --kernel. Name one file that includes"
                + " both, or a folder of variants.");
      }
      variants.addAll(more);
    }
    return variants;
  }
}
