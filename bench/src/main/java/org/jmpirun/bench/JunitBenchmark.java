package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.support.Processes;

/**
 * The time of 50 small {@code @MpiTest}s on 4 ranks, launch included, as {@code mvn test} reports
 * it in a copy of the example project: {@code bench/run junit}.
 */
public final class JunitBenchmark {
  private static final int TESTS = 50;

  private JunitBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("junit-bench");
    try {
      Processes.output(
          Processes.words(Installation.current().home().resolve("libexec/package"), folder));
      Path home = folder.resolve("jmpirun-" + Installation.version());
      Processes.output(Processes.words("tar", "-C", folder, "-xf", home + ".tar.gz"));
      Path project = home.resolve("examples/maven-project");
      Files.writeString(project.resolve("src/test/java/SmallTest.java"), source());
      // The usual repository could hold an earlier build of our artifacts, so it only lends
      // plug-ins.
      Path settings =
          Files.writeString(
              folder.resolve("settings.xml"),
              "<settings><localRepository>%s/m2</localRepository><mirrors><mirror><id>on-hand</id>"
                      .formatted(folder)
                  + "<mirrorOf>central</mirrorOf><url>file://${user.home}/.m2/repository</url></mirror></mirrors></settings>");
      Processes.output(
              Processes.words(
                  "mvn", "-B", "-s", settings, "-f", project, "-Dtest=SmallTest", "test"))
          .lines()
          .filter(line -> line.contains("Time elapsed"))
          .forEach(System.out::println);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static String source() {
    String test =
        """
        @org.jmpirun.junit.MpiTest(ranks = 4) void sum%d() {
          org.junit.jupiter.api.Assertions.assertEquals(4 * %1$d, mpi.MPI.COMM_WORLD.allReduce(%1$d, mpi.MPI.SUM));
        }
        """;
    return IntStream.range(0, TESTS)
        .mapToObj(test::formatted)
        .collect(Collectors.joining("", "class SmallTest {\n", "}\n"));
  }
}
