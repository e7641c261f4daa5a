package org.jmpirun.e2e.tuning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Yielding;
import org.jmpirun.e2e.tuning.OracleFiles.OracleFile;

/**
 * One run of {@code c/oracle.c}.
 *
 * @param options more of jmpirun's, separated by blanks
 * @param arguments the oracle's own, separated by blanks
 */
record OracleJob(
    MpiLibrary library, HostLayout layout, OracleFile file, String options, String arguments) {
  static final Pattern ALL_RIGHT = Pattern.compile("(?m)^[1-9][0-9]* cases, 0 wrong$");

  /** Made-up hosts, all on this machine. */
  enum HostLayout {
    ONE_HOST("-n 5"),
    EVEN("--bootstrap local --iface lo --hosts a:3,b:3"),
    UNEVEN("--bootstrap local --iface lo --hosts a:1,b:3"),
    CYCLIC("--bootstrap local --iface lo --hosts a:2,b:2 --map-by node"),
    /** Where Open MPI's defaults change to algorithms for larger jobs. */
    SIXTEEN("-n 16");

    private final String options;

    HostLayout(String options) {
      this.options = options;
    }
  }

  /** Waits for the verdict, not the end: over TCP, MPICH 4.0 often hangs in MPI_Finalize. */
  Result run() throws IOException {
    Path tuning = Files.createTempFile(Project.scratch(), "oracle", ".dat");
    Command command =
        Command.jmpirun(
            List.of(
                "--mpi", library.home(), "--tuning-bin", Files.writeString(tuning, file.text())),
            Yielding.options(library),
            words(layout.options + " " + options),
            library.compile("oracle"),
            words(arguments));
    try (Running job = command.within(Duration.ofMinutes(30)).start()) {
      job.until("a verdict", () -> job.out().contains(" wrong\n") || !job.process().isAlive());
      job.process().destroy();
      return job.await();
    }
  }

  @Override
  public String toString() {
    return (library + " " + layout + " " + file + " " + options).strip();
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split(" +", -1));
  }
}
