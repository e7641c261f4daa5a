package org.jmpirun.launcher.scheduler;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/** How a scheduler shares a host's granted GPUs among its tasks there. */
public sealed interface GpuBinding {
  /**
   * A task's part of the granted GPUs, which is never empty.
   *
   * @param task its number on the host
   * @param granted the entries of a variable such as {@code CUDA_VISIBLE_DEVICES}
   */
  List<String> share(int task, List<String> granted);

  /** Each task has so many of its own. */
  record PerTask(int gpus) implements GpuBinding {
    @Override
    public List<String> share(int task, List<String> granted) {
      return IntStream.range(0, Math.min(gpus, granted.size()))
          .mapToObj(i -> granted.get((int) (((long) task * gpus + i) % granted.size())))
          .toList();
    }
  }

  /** So many consecutive tasks have one between them. */
  record Shared(int tasks) implements GpuBinding {
    @Override
    public List<String> share(int task, List<String> granted) {
      return List.of(granted.get(task / tasks % granted.size()));
    }
  }

  /** The tasks take bit masks of GPU numbers in turn. */
  record Listed(List<BigInteger> masks) implements GpuBinding {
    @Override
    public List<String> share(int task, List<String> granted) {
      BigInteger mask = masks.get(task % masks.size());
      List<String> share =
          IntStream.range(0, granted.size())
              .filter(i -> mask.testBit(Math.abs(NumberUtils.toInt(granted.get(i), i))))
              .mapToObj(granted::get)
              .toList();
      // As under srun, a task that names none of the job's GPUs gets the first.
      return share.isEmpty() ? granted.subList(0, 1) : share;
    }
  }
}
