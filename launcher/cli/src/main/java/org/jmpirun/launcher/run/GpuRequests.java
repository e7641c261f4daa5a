package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.GpuOptions.GPUS_PER_RANK;
import static org.jmpirun.launcher.options.GpuOptions.ISOLATE_GPUS;
import static org.jmpirun.launcher.options.GpuOptions.KERNEL;
import static org.jmpirun.launcher.options.GpuOptions.RANKS_PER_GPU;
import static org.jmpirun.launcher.options.ReportOptions.DEBUG;
import static org.jmpirun.launcher.options.ReportOptions.DRY_RUN;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.kernels.KernelVariant;
import org.jmpirun.launcher.gpus.GpuRequest;
import org.jmpirun.launcher.kernels.KernelSources;
import org.jmpirun.launcher.options.Settings;

/** Reads the GPU options, and the kernels that they name. */
final class GpuRequests {
  private GpuRequests() {}

  /** Empty if the job asks for no GPU. */
  static Optional<GpuRequest> request(Settings settings) {
    OptionalInt gpusPerRank = settings.count(GPUS_PER_RANK);
    OptionalInt ranksPerGpu = settings.count(RANKS_PER_GPU);
    boolean isolate = settings.isOn(ISOLATE_GPUS);
    List<Path> kernels = settings.all(KERNEL);
    if (gpusPerRank.isEmpty() && ranksPerGpu.isEmpty() && !isolate && kernels.isEmpty()) {
      return Optional.empty();
    }
    if (gpusPerRank.orElse(1) > 1 && ranksPerGpu.orElse(1) > 1) {
      throw Refusal.badInput(
          "a rank has several GPUs or shares one, not both. Drop --gpus-per-rank or"
              + " --ranks-per-gpu.");
    }
    boolean reports = settings.isOn(DRY_RUN) || settings.get(DEBUG).orElse(0) > 0;
    return Optional.of(
        new GpuRequest(gpusPerRank, ranksPerGpu, isolate, variants(kernels), reports));
  }

  /** A device runs one variant, so a second source for the same API would silently go unused. */
  private static List<KernelVariant> variants(List<Path> paths) {
    List<KernelVariant> variants = new ArrayList<>();
    for (Path path : paths) {
      List<KernelVariant> more = KernelSources.read(path);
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
