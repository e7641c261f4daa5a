package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.support.Lammps;
import org.jmpirun.bench.support.Processes;

/**
 * Runs {@code jmpitune --program} on two ranks of a program that is not ours, and then compares the
 * result with the library's defaults and the shipped tuning. Arguments: {@code ring} (mpi4py's ring
 * test) or {@code lammps}, then options for the search, such as {@code --budget 3m}.
 */
public final class ProgramBenchmark {
  private static final Path HOME = Installation.current().home();
  private static final int ROUNDS = 8;
  private static final Map<String, List<String>> PROGRAMS =
      Map.of(
          "ring",
          List.of("/usr/bin/python3 -m mpi4py.bench ringtest -n 16384 -l 100000".split(" ", -1)),
          "lammps",
          Lammps.communicationBound(25_000));

  private ProgramBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> program = arguments.length == 0 ? null : PROGRAMS.get(arguments[0]);
    if (program == null) {
      System.err.println("usage: bench/run program ring|lammps [OPTION...]");
      System.exit(2);
      return;
    }
    Path folder = Files.createTempDirectory("program-benchmark");
    try {
      List<String> options = List.of(arguments).subList(1, arguments.length);
      Path shipped = folder.resolve("shipped.dat");
      Path searched = folder.resolve("searched.dat");
      // With no time to search, -o saves a copy of the tuning in force.
      jmpitune(folder, "--budget", "1ms", "-o", shipped);
      jmpitune(folder, options, "-o", searched, "--program", program);
      jmpitune(
          folder,
          "compare",
          "--rounds",
          ROUNDS,
          "--no-tuning",
          shipped,
          searched,
          "--program",
          program);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void jmpitune(Path folder, Object... words)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(Processes.words(HOME.resolve("bin/jmpitune"), "-n", 2, List.of(words)));
    command.environment().keySet().removeAll(List.of("JMPIRUN_TUNING_PATH", "I_MPI_TUNING_BIN"));
    // Hides the user's own tuning files.
    command.environment().put("XDG_CONFIG_HOME", folder.toString());
    if (command.inheritIO().start().waitFor() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed");
    }
  }
}
