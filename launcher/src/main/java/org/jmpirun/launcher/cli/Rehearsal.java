package org.jmpirun.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.report.Phases;
import org.jmpirun.providers.MpiFinder;
import org.jmpirun.providers.elf.Linkage;

/**
 * The jmpirun that {@code libexec/build-aot} runs to make the cache for jobs on one host. The first
 * class that a launch misses there costs 12 ms, in which the JVM opens every jar.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) {
    List<String> report = new ArrayList<>(List.of(arguments));
    report.addAll(0, List.of("--dry-run", "--debug", "10", "--provider", "mlx,tcp"));
    JmpirunCommand.exitCode(report, new Phases());
    loadClassesOfLinkedPrograms();
    JmpirunCommand.main(arguments);
  }

  /** No program that is linked with an MPI library is sure to be at hand. */
  static void loadClassesOfLinkedPrograms() {
    var _ = List.of(MpiFinder.class.getDeclaredClasses(), Linkage.class.getDeclaredClasses());
  }
}
