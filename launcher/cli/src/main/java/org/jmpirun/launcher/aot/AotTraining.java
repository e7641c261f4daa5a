package org.jmpirun.launcher.aot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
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
    // Neither of the linked programs that dryRuns tries is sure to be at hand.
    var _ = List.of(MpiFinder.class.getDeclaredClasses(), Linkage.class.getDeclaredClasses());
    switch (words[0]) {
      case "agent" -> AgentMain.main(arguments);
      case "cluster" -> {
        BootstrapAotTraining.run(
            options ->
                dryRun(
                    "-n 1",
                    Stream.concat(options.stream(), Stream.of("true")).toArray(String[]::new)));
        dryRuns();
        JmpirunCommand.main(arguments);
      }
      default -> {
        Files.writeString(Path.of("host-hints.sh"), HostHints.script());
        dryRun("--debug 10 --provider mlx,tcp", arguments);
        dryRuns();
        JmpirunCommand.main(arguments);
      }
    }
  }

  /** The job itself runs a script, may have no tuning rule, and uses few kinds of option. */
  private static void dryRuns() {
    String rules = Installation.current().etc().resolve("tuning_generic_ofi_tcp.dat").toString();
    dryRun("--hosts localhost:2 -n 2 --tuning-bin", rules, "true");
    dryRun("-n 1", Installation.current().home().resolve("examples/app.jar").toString());
    dryRun("-n 2 ompi_info");
    dryRun("-n 2 mpichversion");
    dryRun(
        "--allow-run-as-root -np 1 -perhost 1 --mca btl self -genv A b -env C d -J-ea -l --timeout 1m"
            + " --bind-to core --map-by socket --stdin none true");
  }

  private static void dryRun(String options, String... more) {
    List<String> words = new ArrayList<>(List.of(("--dry-run " + options).split(" ")));
    words.addAll(List.of(more));
    Commands.run(new JmpirunCommand(), words);
  }
}
