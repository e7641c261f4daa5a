package org.jmpirun.bench;

import com.google.gson.JsonElement;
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
import org.jmpirun.bench.support.Lammps;
import org.jmpirun.bench.support.Processes;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;

/**
 * What the recorder costs on 2 ranks, on small calls and on LAMMPS, and whether its share of MPI in
 * LAMMPS agrees with the samples of {@code perf}. Debian's packages are lammps and linux-perf. An
 * argument such as 0.1 scales its length.
 */
public final class ProfileBenchmark {
  private static final Path HOME = Installation.current().home();
  private static final Pattern COMM_SHARE = Pattern.compile("(?m)^Comm .*\\| *(\\S+)$");

  /** Once LAMMPS has started, it enters the kernel only through MPI. */
  private static final Pattern MPI_CODE =
      Pattern.compile("libmpi|libopen-pal|/mca_|libmca_|kernel|jmpirun-recorder");

  private static final Pattern LOOP_TIME = Pattern.compile("Loop time of (\\S+)");

  private final Path folder;
  private final double scale;
  private final List<String> jmpirun;
  private final List<String> profiled;

  private ProfileBenchmark(Path folder, double scale) {
    this.scale = scale;
    this.folder = folder;
    jmpirun = Processes.words(HOME.resolve("bin/jmpirun"), "-n", 2);
    profiled = Processes.words(jmpirun, "--profile-json", folder.resolve("profile.json"));
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("profile-benchmark");
    try {
      ProfileBenchmark benchmark =
          new ProfileBenchmark(
              folder, arguments.length == 0 ? 1 : Double.parseDouble(arguments[0]));
      benchmark.smallCalls();
      SearchPath path = SearchPath.of(System.getenv(), folder);
      if (path.find("lmp").isEmpty() || path.find("perf").isEmpty()) {
        System.out.println("Install LAMMPS and perf to measure a real application too.");
        return;
      }
      benchmark.lammps();
      benchmark.shareOfMpi();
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
        Processes.output(Processes.words(profiled, program, scaled(1000)))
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
    List<String> lmp = Lammps.usual(scaled(1000));
    int rounds = scaled(15);
    double[] plain = new double[rounds];
    double[] recorded = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      // Every other round runs backwards, which cancels a steady drift.
      for (boolean records : List.of(round % 2 == 0, round % 2 != 0)) {
        String output = Processes.output(Processes.words(records ? profiled : jmpirun, lmp));
        (records ? recorded : plain)[round] = figure(LOOP_TIME, output);
      }
    }
    double[] ratios =
        IntStream.range(0, rounds).mapToDouble(i -> recorded[i] / plain[i]).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "LAMMPS: %.3f s plain, %.3f s recorded; median ratio %.3f (rounds from %.3f to %.3f), with"
            + " %d calls on rank 0.%n",
        Samples.median(plain),
        Samples.median(recorded),
        Samples.median(ratios),
        ratios[0],
        ratios[rounds - 1],
        callsOfRankZero());
  }

  /** Ranks spin while they wait, so a share of the samples is a share of the time. */
  private void shareOfMpi() throws IOException, InterruptedException {
    Table table = new Table("LAMMPS", "Profile", "perf", "perf, with libc", "LAMMPS's Comm");
    Path data = folder.resolve("perf.data");
    // The delay leaves out the loading of the program and MPI_Init.
    List<String> perf =
        Processes.words(
            "perf", "record", "-q", "-D", 1500, "-e", "cpu-clock", "-F", 997, "-o", data);
    for (boolean usual : List.of(true, false)) {
      List<String> lmp =
          usual ? Lammps.usual(scaled(6000)) : Lammps.communicationBound(scaled(120_000));
      String output = Processes.output(Processes.words(perf, profiled, lmp));
      List<String> samples =
          Processes.output(Processes.words("perf", "script", "-i", data, "-F", "comm,ip,dso"))
              .lines()
              .filter(line -> line.strip().startsWith("lmp "))
              .toList();
      double inMpi = samples.stream().filter(MPI_CODE.asPredicate()).count();
      double inLibc = samples.stream().filter(line -> line.contains("/libc.so")).count();
      table.row(
          usual ? "usual" : "communication-bound",
          percent(sumOfRanks("mpiSeconds") / sumOfRanks("seconds")),
          percent(inMpi / samples.size()),
          percent((inMpi + inLibc) / samples.size()),
          percent(figure(COMM_SHARE, output) / 100));
    }
    System.out.println("\nShare of MPI. Both copy with libc, and Comm includes packing atoms.");
    table.print();
  }

  private int scaled(int number) {
    return (int) Math.ceil(scale * number);
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  private static double figure(Pattern line, String output) throws IOException {
    Matcher found = line.matcher(output);
    if (!found.find()) {
      throw new IOException("LAMMPS printed nothing like " + line + ":\n" + output);
    }
    return Double.parseDouble(found.group(1));
  }

  private double sumOfRanks(String figure) throws IOException {
    return ranks().stream().mapToDouble(rank -> rank.get(figure).getAsDouble()).sum();
  }

  private long callsOfRankZero() throws IOException {
    return ranks().getFirst().getAsJsonObject("calls").asMap().values().stream()
        .mapToLong(call -> call.getAsJsonObject().get("count").getAsLong())
        .sum();
  }

  private List<JsonObject> ranks() throws IOException {
    JsonElement profile = JsonParser.parseString(Files.readString(folder.resolve("profile.json")));
    return profile.getAsJsonObject().getAsJsonArray("ranks").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }
}
