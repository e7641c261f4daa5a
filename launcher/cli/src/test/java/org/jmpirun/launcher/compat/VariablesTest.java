package org.jmpirun.launcher.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.launcher.compat.Variables.Review;
import org.junit.jupiter.api.Test;

class VariablesTest {
  @Test
  void aMisspeltNameGetsTheNearestRealOne() {
    assertThat(review(false, "I_MPI_DEBGU", "I_MPI_TUNING_PATH", "JMPIRUN_XYZZY").warnings())
        .satisfiesExactly(
            text -> assertThat(text).endsWith("Did you mean I_MPI_DEBUG?"),
            text -> assertThat(text).endsWith("Did you mean JMPIRUN_TUNING_PATH?"),
            text -> assertThat(text).doesNotContain("Did you mean"));
  }

  @Test
  void oldFabricControlsShareOneWarning() {
    assertThat(review(true, "I_MPI_OFA_NUM_PORTS", "I_MPI_FALLBACK").warnings())
        .containsExactly(
            "I_MPI_FALLBACK, I_MPI_OFA_NUM_PORTS have no effect. Choose the fabric with --provider.");
  }

  @Test
  void intelsOwnVariablesAreLostOnlyOnOtherLibraries() {
    assertThat(review(true, "I_MPI_ADJUST_BCAST", "I_MPI_OFFLOAD_RDMA").warnings()).isEmpty();
    assertThat(review(false, "I_MPI_ADJUST_BCAST").warnings().getFirst())
        .contains("only with Intel");
    assertThat(review(false, "I_MPI_OFFLOAD_PIN").warnings()).isEmpty();
  }

  @Test
  void boilerplateIsOnlyListed() {
    assertThat(review(false, "I_MPI_HYDRA_BRANCH_COUNT", "I_MPI_DEBUG", "PATH"))
        .isEqualTo(new Review(List.of(), List.of("I_MPI_HYDRA_BRANCH_COUNT")));
  }

  @Test
  void everyVariableInTheProductsSourceIsKnown() throws IOException {
    Pattern variable = Pattern.compile("\\b(JMPIRUN|I_MPI)_[A-Z0-9_]*[A-Z0-9]\\b(?!\\*)");
    Path home = Path.of(System.getProperty("jmpirun.home"));
    Set<String> names = new TreeSet<>();
    for (String module :
        List.of(
            "base",
            "providers",
            "tuning",
            "bindings",
            "gpu",
            "rank-tools",
            "launcher/planning",
            "launcher/runtime",
            "launcher/cli")) {
      try (Stream<Path> files = Files.walk(home.resolve(module).resolve("src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          variable.matcher(Files.readString(file)).results().forEach(m -> names.add(m.group()));
        }
      }
    }

    assertThat(names).contains("JMPIRUN_RANK");
    assertThat(review(true, names.toArray(String[]::new)).warnings())
        .as("add new variables to VariableTable and docs/from-mpirun.md")
        .noneMatch(text -> text.contains("not a variable"));
  }

  private static Review review(boolean onIntelMpi, String... names) {
    return Variables.review(
        Arrays.stream(names).collect(Collectors.toMap(name -> name, _ -> "1")), onIntelMpi);
  }
}
