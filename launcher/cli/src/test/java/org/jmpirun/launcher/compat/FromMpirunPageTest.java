package org.jmpirun.launcher.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;
import org.jmpirun.launcher.compat.VariableTable.Use;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the tables of {@code docs/from-mpirun.md} to those of the code. */
class FromMpirunPageTest {
  @ParameterizedTest
  @CsvSource({
    "TAKEN, Taken",
    "DEPENDS, Settled by the value",
    "IGNORED, Ignored",
    "NOTED, Ignored with a notice",
    "REFUSED, Refused"
  })
  void flags(Treatment treatment, String heading) throws IOException {
    assertThat(rowsUnder(heading))
        .containsExactlyElementsOf(rows(ForeignFlagTable.FLAGS, treatment));
  }

  @ParameterizedTest
  @CsvSource({
    "OURS, Read or set by jmpirun",
    "INTEL, Passed to Intel MPI",
    "UNSUPPORTED, Unsupported"
  })
  void variables(Use use, String heading) throws IOException {
    assertThat(rowsUnder(heading))
        .containsExactlyElementsOf(
            VariableTable.ROWS.stream()
                .filter(row -> row.use() == use)
                .map(row -> row(row.names(), List.of(), row.advice()))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"TAKEN, Obeyed", "DEPENDS, Obeyed by their value", "NOTED, Named in a notice"})
  void parameters(Treatment treatment, String heading) throws IOException {
    assertThat(rowsUnder(heading))
        .containsExactlyElementsOf(rows(ParameterTable.PARAMETERS, treatment));
  }

  private static List<String> rows(List<ForeignFlag> table, Treatment treatment) {
    return table.stream()
        .filter(flag -> flag.treatment() == treatment)
        .map(flag -> row(flag.names(), flag.values(), flag.text()))
        .toList();
  }

  private static String row(List<String> names, List<String> values, String text) {
    String suffix = values.stream().map(value -> " " + value).collect(Collectors.joining());
    return "| " + String.join(", ", names) + suffix + " | " + text + " |";
  }

  /** The section's table rows, without code marks. */
  private static List<String> rowsUnder(String heading) throws IOException {
    return Files.readAllLines(Path.of(System.getProperty("jmpirun.home"), "docs/from-mpirun.md"))
        .stream()
        .dropWhile(line -> !line.equals("### " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("#"))
        .filter(line -> line.startsWith("| `"))
        .map(line -> line.replace("`", ""))
        .toList();
  }
}
