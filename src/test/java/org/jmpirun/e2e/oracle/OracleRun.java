package org.jmpirun.e2e.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.ranks.OracleProgram;
import org.jmpirun.e2e.oracle.ranks.Progress;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Yielding;

/** Runs a job's cases. After a crash or a hang, the cases that are left get another launch. */
final class OracleRun {
  /** No case takes a second on an idle machine. */
  private static final Duration HANG = Duration.ofSeconds(Long.getLong("jmpirun.oracle.hang", 30));

  private static final Duration LAUNCH = Duration.ofMinutes(2);
  private static final Pattern VERDICT = Pattern.compile("(WRONG|REFUSED) (\\d+) (.*)");

  private final OracleJob job;
  private final Path folder;
  private final Map<String, String> failures = new LinkedHashMap<>();

  OracleRun(OracleJob job) throws IOException {
    this.job = job;
    folder = Files.createDirectories(Project.scratch().resolve("oracle").resolve(job.name()));
    Files.writeString(folder.resolve("tuning.dat"), job.tuning());
    List<String> left = job.cases().stream().map(Case::toString).toList();
    while (!left.isEmpty()) {
      left = left.subList(launch(left), left.size());
    }
  }

  /** What went wrong, by the name of the case. */
  Map<String, String> failures() {
    return failures;
  }

  /** The command that runs one case, once its name is added. */
  String commandLine() {
    return Project.bin("jmpirun") + " " + String.join(" ", arguments());
  }

  /** Returns how many of the cases are settled. */
  private int launch(List<String> names) throws IOException {
    Files.write(folder.resolve("cases.txt"), names);
    Files.deleteIfExists(folder.resolve("progress"));
    Progress progress = new Progress(folder);
    try (Running running =
        Command.jmpirun(arguments()).in(folder).within(Duration.ofHours(1)).start()) {
      boolean hung = hangs(running, progress);
      int reached = progress.latestCase();
      running.process().destroy();
      Result result = running.await();
      assertThat(reached).as("the ranks' first case, in %s", result).isPositive();
      result.lines().forEach(line -> note(line, names));
      if (hung || result.code() != 0 || reached <= names.size()) {
        String name = reached > names.size() ? "MPI.Finalize" : names.get(reached - 1);
        Path log =
            Files.writeString(Files.createTempFile(folder, "ending", ".log"), name + "\n" + result);
        String ending = hung ? "hung" : "ended the job with code " + result.code();
        failures.merge(name, ending + "; see " + log, (earlier, last) -> earlier + "; " + last);
      }
      return Math.min(reached, names.size());
    }
  }

  /** Waits until the job ends, or stays in one case for too long. */
  private static boolean hangs(Running running, Progress progress) {
    int seen = 0;
    Instant deadline = Instant.now().plus(LAUNCH);
    while (running.process().isAlive()) {
      int latest = progress.latestCase();
      if (latest != seen) {
        seen = latest;
        deadline = Instant.now().plus(HANG);
      } else if (Instant.now().isAfter(deadline)) {
        return true;
      }
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
    return false;
  }

  private void note(String line, List<String> names) {
    Matcher verdict = VERDICT.matcher(line);
    if (verdict.matches()) {
      String name = names.get(Integer.parseInt(verdict.group(2)) - 1);
      if (verdict.group(1).equals("WRONG")
          || !KnownLimits.excuse(job.library(), Case.parse(name))) {
        failures.putIfAbsent(name, verdict.group(3));
      }
    }
  }

  private List<String> arguments() {
    List<String> words = new ArrayList<>(List.of("--mpi", job.library().home().toString()));
    words.addAll(job.layout().options());
    if (!job.tuning().isEmpty()) {
      words.addAll(List.of("--tuning-bin", folder.resolve("tuning.dat").toString()));
    }
    if (job.promised()) {
      words.addAll(List.of("--assume", "commutative,like-datatypes"));
    }
    if (job.library().isOpenMpi()) {
      // Open MPI 5 finds no route between made-up hosts that have the same addresses.
      words.addAll(List.of("--mca", "btl_tcp_if_include", "lo"));
    }
    words.addAll(Yielding.options(job.library()));
    words.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
    // After a corrupted heap, the JVM's crash report can hang.
    words.add("-J-XX:+SuppressFatalErrorMessage");
    words.addAll(Project.program(OracleProgram.class));
    words.add(folder.toString());
    return words;
  }
}
