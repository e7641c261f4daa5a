package org.jmpirun.launcher.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;
import org.jmpirun.launcher.compat.VariableTable.Use;
import org.jmpirun.launcher.options.LaunchOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the lists of {@code docs/from-mpirun.md} to the tables of the code. */
class FromMpirunPageTest {
  @ParameterizedTest
  @CsvSource({
    "TAKEN, Taken",
    "DEPENDS, Settled by the value",
    "IGNORED, Ignored",
    "REFUSED, Refused"
  })
  void flags(Treatment treatment, String heading) throws IOException {
    assertThat(namesUnder(heading))
        .containsExactlyInAnyOrderElementsOf(names(ForeignFlagTable.FLAGS, List.of(treatment)));
  }

  /** The variables that stand for options are on the page of options. */
  @ParameterizedTest
  @CsvSource({
    "OURS, Read or set by jmpirun",
    "INTEL, Passed to Intel MPI",
    "UNSUPPORTED, Unsupported"
  })
  void variables(Use use, String heading) throws IOException {
    List<String> names = new ArrayList<>();
    VariableTable.ROWS.stream()
        .filter(row -> row.use() == use)
        .forEach(row -> names.addAll(row.names()));
    LaunchOptions.ALL.forEach(option -> names.removeAll(option.variables()));

    assertThat(namesUnder(heading)).containsExactlyInAnyOrderElementsOf(names);
  }

  @ParameterizedTest
  @CsvSource({"TAKEN, DEPENDS, Obeyed", "NOTED, REFUSED, Named in a notice"})
  void parameters(Treatment one, Treatment other, String heading) throws IOException {
    assertThat(namesUnder(heading))
        .containsExactlyInAnyOrderElementsOf(names(ParameterTable.PARAMETERS, List.of(one, other)));
  }

  private static List<String> names(List<ForeignFlag> table, List<Treatment> treatments) {
    return table.stream()
        .filter(flag -> treatments.contains(flag.treatment()))
        .flatMap(flag -> flag.names().stream())
        .toList();
  }

  /**
   * The section's words in code marks, but for those in parentheses and in a table's second column.
   */
  private static List<String> namesUnder(String heading) throws IOException {
    return Files.readAllLines(Path.of(System.getProperty("jmpirun.home"), "docs/from-mpirun.md"))
        .stream()
        .dropWhile(line -> !line.equals("### " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("#"))
        .map(line -> line.replaceAll(" \\| .*|\\(.*?\\)", ""))
        .flatMap(line -> Pattern.compile("`(.*?)`").matcher(line).results())
        .map(match -> match.group(1))
        .toList();
  }
}
