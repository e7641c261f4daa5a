package org.jmpirun.bench;

import static org.jmpirun.bench.support.Table.figure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.support.NiodevJob;
import org.jmpirun.bench.support.Processes;
import org.jmpirun.bench.support.Table;

/**
 * The same classes on two processes under jmpirun and under Debian's MPJ Express, whose device
 * between processes is niodev, over TCP: {@code bench/run mpj [SECONDS_FOR_EACH_CASE]}.
 */
public final class MpjBenchmark {
  private static final Path HOME = Installation.current().home();
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

  private MpjBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    String seconds = args.length == 0 ? "2" : args[0];
    if (args.length > 1
        || !seconds.matches("[0-9]+(\\.[0-9]+)?")
        || !Files.isDirectory(Path.of("/usr/share/mpj"))) {
      System.err.println(
          "usage: bench/run mpj [SECONDS_FOR_EACH_CASE], with Debian's libmpj-java installed");
      System.exit(2);
    }
    Path folder = Files.createTempDirectory("mpj-bench");
    try {
      Processes.output(
          Processes.words(
              JDK.resolve("javac"),
              "-cp",
              NiodevJob.JARS,
              "-d",
              folder,
              HOME.resolve("bench/src/main/mpj/MpjLoops.java")));
      Map<String, Double> peer =
          times(NiodevJob.run(new ProcessBuilder(), folder, "MpjLoops", List.of(seconds)));
      Map<String, Double> ours = times(onJmpirun(folder, seconds));
      Table table = new Table("Case", "Ours, us", "MPJ Express, us", "x MPJ Express");
      peer.forEach(
          (name, theirs) -> {
            double own = Objects.requireNonNull(ours.get(name));
            table.row(name, figure(own), figure(theirs), figure(own / theirs));
          });
      table.print();
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static String onJmpirun(Path classes, String seconds)
      throws IOException, InterruptedException {
    return Processes.output(
        Processes.words(HOME.resolve("bin/jmpirun"), "-n", 2, "-cp", classes, "MpjLoops", seconds));
  }

  private static Map<String, Double> times(String output) {
    Map<String, Double> times = new LinkedHashMap<>();
    output
        .lines()
        .map(line -> line.split("\t", -1))
        .filter(cells -> cells.length == 2)
        .forEach(cells -> times.put(cells[0], Double.valueOf(cells[1])));
    return times;
  }
}
