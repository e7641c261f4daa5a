package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Ranges;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.Topology.Cpu;

/** A way to cut a host's CPUs into sets, which its ranks take in order. */
@FunctionalInterface
interface CpuSets {
  /**
   * Returns at least one set.
   *
   * @throws Refusal if the sets don't suit these CPUs; its message does not name the host
   */
  List<List<Cpu>> on(List<Cpu> allowed, int ranks);

  /** Sets given by CPU number, by a source that messages call {@code origin}. */
  static CpuSets numbered(List<List<Integer>> sets, String origin, String cure) {
    return (allowed, _) -> {
      Map<Integer, Cpu> byNumber = new HashMap<>();
      allowed.forEach(cpu -> byNumber.put(cpu.number(), cpu));
      List<Integer> missing = new ArrayList<>();
      sets.forEach(set -> set.stream().filter(n -> !byNumber.containsKey(n)).forEach(missing::add));
      if (!missing.isEmpty()) {
        throw Refusal.badInput(
            origin
                + " names CPU "
                + Ranges.format(missing)
                + ", but the CPUs allowed there are "
                + Ranges.format(byNumber.keySet())
                + ". "
                + cure);
      }
      return sets.stream().map(set -> set.stream().map(byNumber::get).toList()).toList();
    };
  }
}
