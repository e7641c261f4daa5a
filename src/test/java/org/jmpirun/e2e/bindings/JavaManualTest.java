package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the programs in docs/java-api.md. */
class JavaManualTest {
  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    String page = Files.readString(Project.HOME.resolve("docs/java-api.md"));
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    Pattern program = Pattern.compile("```java\n([^`]*?class (\\w+)[^`]*)```");
    for (MatchResult block : program.matcher(page).results().toList()) {
      Path source = folder.resolve(block.group(2) + ".java");
      arguments.add(Files.writeString(source, block.group(1)).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
  }

  @Test
  void theWorkersCountThePrimesBelowTenThousand() {
    assertThat(output("Primes")).isEqualTo("1229 primes\n");
  }

  @Test
  void theHaloExchangeGivesTheHeatOfOneGrid() {
    double[][] grid = new double[26][16];
    Arrays.fill(grid[0], 100);
    for (int step = 0; step < 100; step++) {
      double[][] old = Arrays.stream(grid).map(double[]::clone).toArray(double[][]::new);
      for (int i = 1; i <= 24; i++) {
        for (int j = 1; j <= 14; j++) {
          grid[i][j] = (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]) / 4;
        }
      }
    }
    double heat = Arrays.stream(grid, 1, 25).flatMapToDouble(Arrays::stream).sum();
    assertThat(Double.parseDouble(output("Heat"))).isCloseTo(heat, within(1e-9));
  }

  private static String output(String mainClass) {
    return Command.jmpirun("-n", 3, "-cp", folder, mainClass).run().succeeded().out();
  }
}
