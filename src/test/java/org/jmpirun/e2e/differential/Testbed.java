package org.jmpirun.e2e.differential;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.PlannedRank;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SavedTopology;

/** The hosts head, a and b, where a user runs one launch at a time, each in a fresh folder. */
final class Testbed implements AutoCloseable {
  private static final String INPUT = "first line\nsecond line\n";
  private static final int SIGPIPE_CODE = 141;
  private static final String USER = "alice";

  /** Gives the user a clean home, starts the launcher, and turns a hang into an exit code. */
  private static final String RUN =
      """
      mkdir ~/records ~/masks sub && ln -s ../bin/probe . && . ~/.bashrc
      exec timeout -s KILL 60 "$@"
      """;

  private final Cluster cluster = Cluster.start("head", "a", "b");
  private final Path home = cluster.home(USER);
  private final Path work = home.resolve("work");

  Testbed() throws IOException {
    Files.createDirectory(home.resolve("bin"));
    Files.createSymbolicLink(
        Files.createDirectory(home.resolve("elsewhere")).resolve("hidden-probe"),
        home.resolve("bin/probe"));
    // OpenSSH's first choice of key exchange takes longer than the rest of a peer's launch.
    Files.writeString(home.resolve(".ssh/config"), "KexAlgorithms curve25519-sha256\n");
    // JSch would double the cost of jmpirun's launch, and has tests of its own.
    Files.writeString(
        Files.createDirectory(home.resolve("jmpirun")).resolve("jmpirun.conf"),
        "bootstrap = openssh\n");
    Path source = Project.resource("c/fake-affinity.c");
    Command.of("gcc", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o", preload(), source)
        .run()
        .succeeded();
    for (Machine machine : Machine.values()) {
      if (machine.isSaved()) {
        SavedTopology.in(Files.createDirectory(sysroot(machine)), machine.description);
      }
    }
  }

  /** On a saved machine too the peer starts its ranks, under a stand-in for the kernel's masks. */
  Outcome underPeer(GeneratedLaunch launch) throws IOException {
    Machine machine = launch.machine();
    String login =
        "export HWLOC_XMLFILE=%s/topology.xml HWLOC_THISSYSTEM=1 LD_PRELOAD=%s\n"
                .formatted(sysroot(machine), preload())
            + "export FAKE_AFFINITY_FOLDER=~/masks FAKE_AFFINITY_CPUS="
            + machine.cpus;
    Result result;
    int tries = 0;
    do {
      result = run(launch, machine.isSaved() ? login : "", launch.peer().launcher());
      // Intel's mpiexec dies of SIGPIPE now and then, if its ranks end at once.
    } while (result.code() == SIGPIPE_CODE && ++tries < 3);
    return observe(launch, result);
  }

  Outcome underJmpirun(GeneratedLaunch launch) throws IOException {
    Path jmpirun = Project.bin("jmpirun");
    if (!launch.machine().isSaved()) {
      return observe(launch, run(launch, "", jmpirun));
    }
    String login = "export JMPIRUN_SYSROOT=" + sysroot(launch.machine());
    Result result = run(launch, login, List.of(jmpirun, "--json"));
    Map<Integer, Outcome.Rank> ranks = new TreeMap<>();
    if (result.code() == 0) {
      for (PlannedRank rank : PlannedRank.of(result)) {
        ranks.put(
            ranks.size(), new Outcome.Rank(rank.host(), rank.cpus(), "", List.of(), Map.of(), ""));
      }
    }
    return new Outcome(result, ranks, Map.of());
  }

  /** The login script holds on every host, since bash reads it for a command that sshd starts. */
  private Result run(GeneratedLaunch launch, String login, Object launcher) throws IOException {
    Command.of("rm", "-rf", "work", "records", "masks", ".openmpi", ".prte", ".mpiexec.hydra.conf")
        .in(home)
        .run();
    Files.createDirectory(work);
    Files.setOwner(work, Files.getOwner(home));
    for (Map.Entry<String, String> file : launch.files().entrySet()) {
      Path path = work.resolve(file.getKey()).normalize();
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    Files.writeString(home.resolve(".bashrc"), "PATH=~/bin:$PATH\n" + login + "\n");
    Files.deleteIfExists(home.resolve("bin/probe"));
    Files.createSymbolicLink(home.resolve("bin/probe"), launch.peer().compile("probe"));
    return cluster
        .head()
        .commandAs(USER, "bash", "-c", RUN, "-", launcher, launch.words())
        .env("XDG_CONFIG_HOME", home)
        .env(launch.variables())
        .in(work)
        // Hydra dies of SIGPIPE if it has input for a rank that has ended.
        .stdin(launch.mentions("read=") ? INPUT : "")
        .run();
  }

  private Outcome observe(GeneratedLaunch launch, Result result) throws IOException {
    String rankVariable = launch.peer().isOpenMpi() ? "OMPI_COMM_WORLD_RANK" : "PMI_RANK";
    Map<Integer, Outcome.Rank> ranks = new TreeMap<>();
    for (Path file : filesIn(home.resolve("records"))) {
      Outcome.Rank rank = parse(Files.readString(file));
      int number = Integer.parseInt(rank.variables().getOrDefault(rankVariable, "-1"));
      // A number that is missing or taken twice must not hide a rank.
      ranks.put(number < 0 || ranks.containsKey(number) ? -1 - ranks.size() : number, rank);
    }
    Map<String, String> files = new TreeMap<>();
    for (Path file : filesIn(work)) {
      String name = work.relativize(file).toString();
      if (!launch.files().containsKey(name)) {
        files.put(name, Files.readString(file));
      }
    }
    return new Outcome(result, ranks, files);
  }

  private static Outcome.Rank parse(String record) {
    Map<String, List<String>> fields =
        Stream.of(record.split("\0"))
            .map(field -> field.split("=", 2))
            .collect(groupingBy(field -> field[0], mapping(field -> field[1], toList())));
    Map<String, String> variables = new HashMap<>();
    for (String entry : fields.get("variable")) {
      String[] parts = entry.split("=", 2);
      // Of two entries for one name, getenv finds the first.
      variables.putIfAbsent(parts[0], parts[parts.length - 1]);
    }
    return new Outcome.Rank(
        fields.get("host").getFirst(),
        fields.get("cpu").stream().map(Integer::valueOf).toList(),
        fields.get("folder").getFirst(),
        fields.getOrDefault("argument", List.of()),
        variables,
        String.join("", fields.getOrDefault("input", List.of())));
  }

  /** Without the probe's link, and without records that a killed probe left unfinished. */
  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> Files.isRegularFile(file) && !Files.isSymbolicLink(file))
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .toList();
    }
  }

  private Path preload() {
    return home.resolve("fake-affinity.so");
  }

  private Path sysroot(Machine machine) {
    return home.resolve(machine.name());
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
