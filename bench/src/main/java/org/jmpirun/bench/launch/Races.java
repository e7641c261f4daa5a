package org.jmpirun.bench.launch;

import static org.jmpirun.bench.support.Processes.output;
import static org.jmpirun.bench.support.Processes.words;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jmpirun.base.Installation;

/** Writes each job's command for jmpirun, mpirun, mpirun with our settings, and Hydra. */
public final class Races {
  private static final Path HOME = Installation.current().home();
  private static final Path JMPIRUN = HOME.resolve("bin/jmpirun");
  private static final Path BENCH_JAR = HOME.resolve("bench/bench.jar");
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final Path HYDRA = Path.of("/usr/bin/mpiexec.hydra");
  private static final List<String> MPIRUN =
      List.of("mpirun", "--allow-run-as-root", "--oversubscribe");
  private static final Pattern OUR_SETTING = Pattern.compile("Ranks get (\\w+=\\S*): (?!tuning)");

  private final Path openMpiHello;
  private final Optional<Path> mpichHello;

  public Races() throws IOException, InterruptedException {
    openMpiHello = compile("mpicc");
    mpichHello = Files.exists(HYDRA) ? Optional.of(compile("mpicc.mpich")) : Optional.empty();
  }

  public Race c(int ranks) throws IOException, InterruptedException {
    return c("C, " + ranks + " ranks", ranks, List.of(), List.of());
  }

  /** Empty without MPICH. In the other races Hydra alone runs on that library. */
  public Optional<Race> cOnMpich(int ranks) {
    return mpichHello.map(
        hello ->
            new Race(
                "C, " + ranks + " ranks, all on MPICH",
                ranks,
                List.of(
                    words(JMPIRUN, "-n", ranks, hello),
                    List.of(),
                    List.of(),
                    words(HYDRA, "-n", ranks, hello))));
  }

  /** One rank on each host, with every command started through the given words. */
  public Race overSsh(List<String> hosts, List<String> onHead)
      throws IOException, InterruptedException {
    List<String> where = List.of("-host", String.join(",", hosts));
    return c("C, " + hosts.size() + " SSH hosts", hosts.size(), where, onHead);
  }

  /**
   * With Open MPI's own jar, the plain mpirun runs on it; else on our bindings, as all others do.
   */
  public Race java(int ranks, Optional<Path> upstreamJar) throws IOException, InterruptedException {
    List<String> size = words("-n", ranks);
    List<String> program = words("-cp", BENCH_JAR, Hello.class.getName());
    Path bindings = upstreamJar.orElse(Installation.current().rankJars().getFirst());
    String library = output(words(JMPIRUN, "-n", 1, "printenv", "JMPIRUN_MPI_LIBRARY")).strip();
    List<String> plainJava =
        words(
            JAVA,
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.library.path=" + Path.of(library).getParent(),
            "-cp",
            bindings + ":" + BENCH_JAR,
            Hello.class.getName());
    List<String> printed =
        output(words(JMPIRUN, size, "--label", "-cp", BENCH_JAR, OwnCommand.class.getName()))
            .lines()
            .filter(line -> line.startsWith("[0] "))
            .map(line -> line.substring(4))
            .toList();
    List<String> ourJava = words(printed, Hello.class.getName());
    return new Race(
        "Java, " + ranks + " ranks" + (upstreamJar.isPresent() ? ", mpirun on JNI" : ""),
        ranks,
        List.of(
            words(JMPIRUN, size, program),
            words(MPIRUN, size, plainJava),
            upstreamJar.isPresent() ? List.of() : words(tunedMpirun(List.of(), size), ourJava),
            upstreamJar.isPresent() || mpichHello.isEmpty()
                ? List.of()
                : words(HYDRA, size, plainJava)));
  }

  private Race c(String name, int ranks, List<String> where, List<String> onHead)
      throws IOException, InterruptedException {
    List<String> job = words("-n", ranks, where);
    return new Race(
        name,
        ranks,
        List.of(
            words(onHead, JMPIRUN, job, openMpiHello),
            words(onHead, MPIRUN, job, openMpiHello),
            words(tunedMpirun(onHead, job), openMpiHello),
            // Between hosts, Debian's MPICH 4.0 often hangs in MPI_Finalize.
            mpichHello
                .filter(_ -> where.isEmpty())
                .map(hello -> words(HYDRA, job, hello))
                .orElse(List.of())));
  }

  /** The settings go to mpirun itself, which gains from them too, and to its ranks. */
  private List<String> tunedMpirun(List<String> onHead, List<String> job)
      throws IOException, InterruptedException {
    String report = output(words(onHead, JMPIRUN, job, "--dry-run", openMpiHello));
    List<String> variables = new ArrayList<>(List.of("PMIX_MCA_gds=hash"));
    OUR_SETTING.matcher(report).results().forEach(setting -> variables.add(setting.group(1)));
    List<List<String>> exports = variables.stream().map(v -> List.of("-x", v)).toList();
    return words(onHead, "env", variables, MPIRUN, exports, job);
  }

  private static Path compile(String mpicc) throws IOException, InterruptedException {
    Path program = Files.createDirectories(HOME.resolve("bench/target")).resolve("hello-" + mpicc);
    output(words(mpicc, "-O2", "-o", program, HOME.resolve("bench/src/main/c/hello.c")));
    return program;
  }
}
