package org.jmpirun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryFaultTest {
  @Test
  void theManualListsTheVariables() throws IOException {
    Path page = Path.of("docs/library-faults.md");
    Path home = Path.of("").toAbsolutePath();
    while (!Files.exists(home.resolve(page))) {
      home = home.resolve("..").toRealPath();
      assertThat(home.getNameCount()).as("a folder that holds " + page).isPositive();
    }

    List<String> listed =
        Pattern.compile("`\\w+=[^`]*`")
            .matcher(Files.readString(home.resolve(page)).split("## ")[1])
            .results()
            .map(MatchResult::group)
            .toList();
    assertThat(listed)
        .hasSameElementsAs(
            Stream.of(LibraryFault.values())
                .flatMap(fault -> fault.settings().entrySet().stream())
                .map(setting -> "`" + setting + "`")
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "MPICH, 3.3.2, false",
    "MPICH, 3.4, true",
    "MPICH, 4.0.2, true",
    "MPICH, 4.2, true",
    "MPICH, 4.2.1, false",
    "MPICH, 4.10, false",
    "OPEN_MPI, 4.1.4, false"
  })
  void aFaultLastsFromItsFirstReleaseToItsFix(MpiFamily family, String version, boolean affected) {
    assertThat(LibraryFault.REDUCE_IN_PLACE_CRASH.affects(new LibraryVersion(family, version)))
        .isEqualTo(affected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4 | OPEN_MPI | 4.1.4",
        "Open MPI v5.0.0rc12, package: Open MPI | OPEN_MPI | 5.0.0",
        "MPICH Version:\t4.0.2 | MPICH | 4.0.2",
        "MVAPICH2 Version      : 2.3.7 | MPICH | 2.3.7",
        "Intel(R) MPI Library 2021.17 for Linux* OS | INTEL | 2021.17"
      })
  void aBannerNamesTheRelease(String banner, MpiFamily family, String version) {
    assertThat(LibraryVersion.parse(banner)).contains(new LibraryVersion(family, version));
  }

  @Test
  void otherLibrariesAreUnknown() {
    assertThat(LibraryVersion.parse("Microsoft MPI 10.1")).isEmpty();
    assertThat(LibraryVersion.parse("")).isEmpty();
  }
}
