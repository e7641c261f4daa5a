package org.jmpirun.launcher.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads lists of CPUs such as {@code 4,0-2}. */
public final class CpuLists {
  /** Far above Linux's limit of 8,192, yet it keeps a mistyped range small. */
  private static final int MAX_CPUS = 1 << 16;

  private CpuLists() {}

  /** The numbers in the order written; empty if the text is no such list. */
  public static Optional<List<Integer>> parse(String text) {
    List<Integer> cpus = new ArrayList<>();
    for (String range : text.split(",", -1)) {
      String[] ends = range.split("-", 2);
      int first = NumberUtils.toInt(ends[0].strip(), -1);
      int last = NumberUtils.toInt(ends[ends.length - 1].strip(), -1);
      if (first < 0 || last < first || last >= MAX_CPUS || cpus.size() > MAX_CPUS) {
        return Optional.empty();
      }
      for (int cpu = first; cpu <= last; cpu++) {
        cpus.add(cpu);
      }
    }
    return Optional.of(cpus);
  }
}
