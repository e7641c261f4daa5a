package org.jmpirun.bench.soak;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jmpirun.base.Installation;
import org.jmpirun.base.UserFolders;

/**
 * One job of the soak. Its ranks print numbered lines until a file appears, and then how many. Only
 * a job that should succeed ever gets that file, so only one exit code is right.
 *
 * @param early whether the moment counts from the start of the process that is struck, and so may
 *     fall in the launch, and not from the first output
 * @param moment when the fault strikes
 * @param pause how long a fault lasts that passes
 */
public record SoakJob(
    int number,
    Program program,
    String hosts,
    String bootstrap,
    Fault fault,
    int victim,
    boolean early,
    Duration moment,
    Duration pause) {
  static final int RANKS = 2;

  /** What a rank says on stderr if the one that it replaces still holds their lock. */
  static final String OVERLAP = "two attempts run at once";

  /** On a busy machine, most launches are over by then. */
  private static final int LAUNCH_SECONDS = 8;

  private static final int LATEST_MOMENT_MILLIS = 2500;

  /** Most pauses are short, and one in this many is long enough for a notice. */
  private static final int PAUSES_PER_LONG_ONE = 8;

  /** What the ranks run. */
  public enum Program {
    JAVA_MPI,
    WRAPPER_WITH_STRAY_CHILD,
    TALKER
  }

  public static SoakJob random(int number, List<Fault> faults, RandomGenerator random) {
    Fault fault = pick(faults, random);
    return new SoakJob(
        number,
        fault.isOutlived() ? Program.JAVA_MPI : pick(List.of(Program.values()), random),
        pick(fault.layouts(), random),
        pick(List.of("ssh", "openssh"), random),
        fault,
        fault.strike == Fault.Strike.KILL_RANK ? random.nextInt(RANKS) : RANKS - 1,
        fault.mayStrikeTheLaunch() && random.nextBoolean(),
        Duration.ofMillis(1 + random.nextInt(LATEST_MOMENT_MILLIS)),
        Duration.ofSeconds(random.nextInt(PAUSES_PER_LONG_ONE) == 0 ? 45 : 1 + random.nextInt(5)));
  }

  List<String> command(Path endFile) {
    Path home = Installation.current().home();
    List<String> words = new ArrayList<>(List.of(home.resolve("bin/jmpirun").toString()));
    words.addAll(List.of("-n", "" + RANKS, "--hosts", hosts, "--bootstrap", bootstrap, "--label"));
    words.addAll(
        List.of("-x", mark(), "--mca", "mpi_yield_when_idle", "1", "--connect-timeout=1m"));
    words.addAll(fault.options);
    if (fault == Fault.PEER_FAILED_FIRST) {
      // Longer than jmpirun waits for ranks to die.
      words.addAll(List.of("--host-timeout=15s", "--kill-grace=1s"));
    } else if (fault.silencesHost()) {
      words.add("--host-timeout=10s");
    }
    if (fault.isOutlived()) {
      words.add("-J-D" + Allreducer.OUTLIVES + "=true");
      words.add("--mpi=" + UserFolders.data(System.getenv()).resolve("test/openmpi5"));
    }
    if (fault == Fault.TIME_LIMIT) {
      words.add("--timeout=" + moment.plusSeconds(early ? 1 : LAUNCH_SECONDS).toSeconds() + "s");
    }
    String jar = home.resolve("bench/bench.jar").toString();
    // A job that succeeds spares a child in its own session, so there it only leaves its group.
    String stray = fault.exitCode == 0 ? "timeout 1000000 sleep 1000000" : "setsid sleep 1000000";
    // The rank's children share its lock.
    String lock = "exec 9>\"$0.$JMPIRUN_RANK\"; flock -n 9 || echo " + OVERLAP + " >&2; ";
    words.addAll(
        switch (program) {
          case JAVA_MPI -> List.of("-cp", jar, Allreducer.class.getName());
          case WRAPPER_WITH_STRAY_CHILD -> List.of("sh", "-c", lock + stray + " & " + counter(1));
          case TALKER -> List.of("sh", "-c", lock + counter(5000));
        });
    words.add(endFile.toString());
    return words;
  }

  @Override
  public String toString() {
    return "job %d: %s %s %d ms, %s on %s by %s"
        .formatted(
            number, fault, early ? "early at" : "at", moment.toMillis(), program, hosts, bootstrap);
  }

  /** An entry in the environment of all the job's ranks and their children. */
  String mark() {
    return "SOAK_JOB=" + ProcessHandle.current().pid() + "." + number;
  }

  private static String counter(int linesAtOnce) {
    return "n=0; while seq $((n + 1)) $((n += %d)); [ ! -e \"$0\" ]; do sleep 0.3; done; echo of $n"
        .formatted(linesAtOnce);
  }

  private static <T> T pick(List<T> choices, RandomGenerator random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
