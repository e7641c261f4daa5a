package org.jmpirun.launcher.scheduler;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;

/** Reads the GPU binding that srun would apply, from the job's variables. */
final class SlurmGpuBinding {
  private static final String BIND = "SLURM_GPU_BIND";
  private static final String TRES_BIND = "SLURM_TRES_BIND";
  private static final String PER_TASK = "SLURM_GPUS_PER_TASK";
  private static final String TRES_PER_TASK = "SLURM_TRES_PER_TASK";
  private static final String PER_GPU = "SLURM_NTASKS_PER_GPU";
  private static final String FORMS = "per_task:2, single:2, map_gpu:0,1*2 or mask_gpu:0x3,0xc";

  /** More than any host has of GPUs or tasks. It keeps a typing error from filling the memory. */
  private static final int LARGEST = 4096;

  private SlurmGpuBinding() {}

  /** Empty where every task sees all of its host's GPUs. */
  static Optional<GpuBinding> of(SlurmComponent job) {
    if (job.isSet(BIND)) {
      return job.parse(BIND, FORMS, SlurmGpuBinding::binding, Optional.empty());
    }
    if (job.value(TRES_BIND).contains("gpu:")) {
      return job.parse(
          TRES_BIND,
          "gres/gpu:per_task:2",
          text -> binding(text.replaceFirst(".*?gpu:([^+]*).*", "$1")),
          Optional.empty());
    }
    int perTask = job.parse(PER_TASK, "2 or a100:2", SlurmGpuBinding::total, 0);
    if (perTask == 0) {
      perTask = job.parse(TRES_PER_TASK, "cpu=4,gres/gpu=2", SlurmGpuBinding::gpusAmongTres, 0);
    }
    return perTask > 0
        ? Optional.of(new GpuBinding.PerTask(perTask))
        : job.parse(PER_GPU, "2", text -> binding("single:" + text), Optional.empty());
  }

  /** "closest" needs the cores in gres.conf, so it counts as "none". */
  private static Optional<GpuBinding> binding(String text) {
    String[] parts = text.replaceFirst("^verbose,", "").split(":", 2);
    String value = parts.length == 2 ? parts[1] : "";
    return Optional.ofNullable(
        switch (parts[0]) {
          case "per_task" -> new GpuBinding.PerTask(Math.max(1, number(value)));
          case "single" -> new GpuBinding.Shared(Math.max(1, number(value)));
          case "map_gpu" -> listed(value, false);
          case "mask_gpu" -> listed(value, true);
          default -> null;
        });
  }

  private static GpuBinding listed(String list, boolean areMasks) {
    List<BigInteger> masks = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      String[] parts = item.split("\\*", 2);
      BigInteger mask = areMasks ? mask(parts[0]) : BigInteger.ONE.shiftLeft(number(parts[0]));
      masks.addAll(
          Collections.nCopies(parts.length == 2 ? Math.max(1, number(parts[1])) : 1, mask));
    }
    return new GpuBinding.Listed(masks);
  }

  private static BigInteger mask(String text) {
    if (!text.matches("(0[xX])?\\p{XDigit}+")) {
      throw new HostListException(HostListException.quote(text) + " is not a hexadecimal mask");
    }
    return new BigInteger(text.replaceFirst("^0[xX]", ""), 16);
  }

  /** Adds up a list such as {@code volta:3,kepler:1}. */
  private static int total(String list) {
    return HostListSyntax.splitList(list).stream()
        .mapToInt(item -> number(item.substring(item.lastIndexOf(':') + 1)))
        .sum();
  }

  private static int gpusAmongTres(String list) {
    return Pattern.compile("gres[/:]gpu(?::[^,=]*)?[:=](\\d+)(?=,|$)")
        .matcher(list)
        .results()
        .mapToInt(gpus -> number(gpus.group(1)))
        .sum();
  }

  private static int number(String text) {
    int number = HostListSyntax.number(text, "number");
    if (number > LARGEST) {
      throw new HostListException(number + " is more than " + LARGEST);
    }
    return number;
  }
}
