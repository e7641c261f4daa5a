package org.jmpirun.launcher.aot;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.bootstrap.entry.AgentMain;
import org.jmpirun.launcher.bootstrap.entry.BootstrapAotTraining;
import org.jmpirun.launcher.command.Commands;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.jmpirun.providers.elf.Linkage;
import org.jmpirun.providers.mpi.MpiFinder;

/**
 * What {@code libexec/build-aot} runs to make a start-up cache: the real command, after whatever
 * its one job would leave out. The first class that a launch misses in the cache costs 12 ms, in
 * which the JVM opens every jar.
 */
public final class AotTraining {
  private AotTraining() {}

  /** Takes the cache's name, then the command's own arguments. */
  public static void main(String[] words) throws IOException {
    String[] arguments = Arrays.copyOfRange(words, 1, words.length);
    // No program that is linked with an MPI library is sure to be at hand.
    var _ = List.of(MpiFinder.class.getDeclaredClasses(), Linkage.class.getDeclaredClasses());
    switch (words[0]) {
      case "agent" -> AgentMain.main(arguments);
      case "cluster" -> {
        BootstrapAotTraining.run();
        planPinnedRanksWithRules();
        JmpirunCommand.main(arguments);
      }
      default -> {
        List<String> report = new ArrayList<>(List.of(arguments));
        report.addAll(0, List.of("--dry-run", "--debug", "10", "--provider", "mlx,tcp"));
        Commands.run(new JmpirunCommand(), report);
        planPinnedRanksWithRules();
        JmpirunCommand.main(arguments);
      }
    }
  }

  /**
   * The job itself has more ranks than slots, so it is not pinned, and its file may hold no rule.
   */
  private static void planPinnedRanksWithRules() {
    String rules = Installation.current().etc().resolve("tuning_generic_ofi_tcp.dat").toString();
    Commands.run(
        new JmpirunCommand(),
        List.of("--dry-run", "--hosts", "localhost:2", "-n", "2", "--tuning-bin", rules, "true"));
  }
}
