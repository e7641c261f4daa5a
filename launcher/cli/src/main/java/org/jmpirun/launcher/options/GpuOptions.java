package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.COUNT;
import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.SWITCH;

import java.nio.file.Path;

/** The options about the ranks' GPUs and kernels. */
public final class GpuOptions {
  public static final OptionGroup GROUP = new OptionGroup("GPUs");
  public static final Option<Integer> GPUS_PER_RANK =
      GROUP.add("--gpus-per-rank N", COUNT, "Give each rank this many GPUs.").answers("gpus");
  public static final Option<Integer> RANKS_PER_GPU =
      GROUP.add("--ranks-per-gpu N", COUNT, "Let this many ranks share a GPU.").answers("gpus");
  public static final Option<Boolean> ISOLATE_GPUS =
      GROUP.add("--isolate-gpus", SWITCH, "Hide from each rank the GPUs that are not its own.");
  public static final Option<Path> KERNEL =
      GROUP
          .add(
              "--kernel PATH",
              PATH,
              "A .cl, .cu or .hip file, or a folder of variants, to compile for the ranks.")
          .repeatable();

  private GpuOptions() {}
}
