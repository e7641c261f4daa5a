package org.jmpirun.bench;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.base.SearchPath;
import org.jmpirun.bench.support.Processes;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;

/**
 * What the recorder costs on 2 ranks: on small calls, and on LAMMPS where {@code lmp} is installed.
 */
public final class ProfileBenchmark {
  private static final Path HOME = Installation.current().home();
  private static final int LAMMPS_ROUNDS = 9;
  private static final Pattern LOOP_TIME = Pattern.compile("Loop time of (\\S+)");

  private final Path folder;
  private final List<String> jmpirun;
  private final List<String> profiled;

  private ProfileBenchmark(Path folder) {
    this.folder = folder;
    jmpirun = Processes.words(HOME.resolve("bin/jmpirun"), "-n", 2);
    profiled = Processes.words(jmpirun, "--profile-json", folder.resolve("profile.json"));
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("profile-benchmark");
    try {
      ProfileBenchmark benchmark = new ProfileBenchmark(folder);
      benchmark.smallCalls();
      if (SearchPath.of(System.getenv(), folder).find("lmp").isPresent()) {
        benchmark.lammps();
      } else {
        System.out.println("Install LAMMPS (Debian's lammps) to time a real application too.");
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private void smallCalls() throws IOException, InterruptedException {
    Path program = folder.resolve("recorder-cost");
    Processes.output(
        Processes.words(
            "mpicc",
            "-O2",
            "-o",
            program,
            HOME.resolve("bench/src/main/c/recorder-cost.c"),
            "-ldl"));
    List<String[]> lines =
        Processes.output(Processes.words(profiled, program))
            .lines()
            .filter(line -> line.contains("\t"))
            .map(line -> line.split("\t", -1))
            .toList();
    Table table = new Table("Pattern", "Plain", "Recorded", "Ratio");
    for (String[] line : lines.subList(0, lines.size() - 1)) {
      double plain = Double.parseDouble(line[1]);
      double recorded = Double.parseDouble(line[2]);
      table.row(
          line[0],
          Math.round(plain) + " ns",
          Math.round(recorded) + " ns",
          String.format(Locale.ROOT, "%.2f", recorded / plain));
    }
    table.print();
    System.out.println(
        "\nMemory grew by " + lines.getLast()[0] + " KiB in " + lines.getLast()[1] + " calls.\n");
  }

  private void lammps() throws IOException, InterruptedException {
    List<String> lmp =
        Processes.words("lmp", "-log", "none", "-in", HOME.resolve("bench/lammps/in.liquid"));
    double[] plain = new double[LAMMPS_ROUNDS];
    double[] recorded = new double[LAMMPS_ROUNDS];
    for (int round = 0; round < LAMMPS_ROUNDS; round++) {
      plain[round] = loopSeconds(Processes.words(jmpirun, lmp));
      recorded[round] = loopSeconds(Processes.words(profiled, lmp));
    }
    double[] ratios =
        IntStream.range(0, LAMMPS_ROUNDS)
            .mapToDouble(i -> recorded[i] / plain[i])
            .sorted()
            .toArray();
    System.out.printf(
        Locale.ROOT,
        "LAMMPS: %.3f s plain, %.3f s recorded; median ratio %.3f (rounds from %.3f to %.3f), with"
            + " %d calls on rank 0.%n",
        Samples.median(plain),
        Samples.median(recorded),
        Samples.median(ratios),
        ratios[0],
        ratios[LAMMPS_ROUNDS - 1],
        callsOfRankZero());
  }

  private static double loopSeconds(List<String> command) throws IOException, InterruptedException {
    String output = Processes.output(command);
    Matcher time = LOOP_TIME.matcher(output);
    if (!time.find()) {
      throw new IOException("LAMMPS printed no loop time:\n" + output);
    }
    return Double.parseDouble(time.group(1));
  }

  private long callsOfRankZero() throws IOException {
    JsonObject profile =
        JsonParser.parseString(Files.readString(folder.resolve("profile.json"))).getAsJsonObject();
    return profile
        .getAsJsonArray("ranks")
        .get(0)
        .getAsJsonObject()
        .getAsJsonObject("calls")
        .asMap()
        .values()
        .stream()
        .mapToLong(call -> call.getAsJsonObject().get("count").getAsLong())
        .sum();
  }
}
