package org.jmpirun.bench.support;

import java.util.List;
import org.jmpirun.base.Installation;

/** Command lines for LAMMPS, on the liquid in {@code bench/lammps}. */
public final class Lammps {
  private Lammps() {}

  /** 4,000 atoms with the usual cutoff, which mostly compute. */
  public static List<String> usual(int steps) {
    return Processes.words(
        Processes.words("lmp", "-log", "none", "-var", "steps", steps),
        Processes.words("-in", Installation.current().home().resolve("bench/lammps/in.liquid")));
  }

  /** Fewer atoms that only repel each other, as in a polymer model at the end of its scaling. */
  public static List<String> communicationBound(int steps) {
    return Processes.words(usual(steps), "-var", "cells", 6, "-var", "cutoff", 1.122);
  }
}
