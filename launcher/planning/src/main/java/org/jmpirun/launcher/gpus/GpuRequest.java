package org.jmpirun.launcher.gpus;

import java.util.List;
import java.util.OptionalInt;
import org.jmpirun.gpu.kernels.KernelVariant;

/**
 * What a job asks of GPUs. With neither count, each rank gets one, shared if there are too few.
 *
 * @param kernels the variants of its kernels, best first; none without {@code --kernel}
 * @param namesLibraries whether the report wants NCCL's version, which is slow to find
 */
public record GpuRequest(
    OptionalInt gpusPerRank,
    OptionalInt ranksPerGpu,
    boolean isolate,
    List<KernelVariant> kernels,
    boolean namesLibraries) {}
