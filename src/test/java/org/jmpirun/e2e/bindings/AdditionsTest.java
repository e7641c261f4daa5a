package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jmpirun.e2e.bindings.ranks.Additions;
import org.jmpirun.e2e.bindings.ranks.Suite;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Objects, futures and pools, where {@link SuiteTest}'s one job cannot show them. */
class AdditionsTest {
  static List<MpiLibrary> libraries() {
    return Sample.of(List.of(MpiLibrary.values()), 1);
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void futuresAndPoolsNeedNoThreadLevel(MpiLibrary library) {
    passes(library, Suite.RANKS, "takeTurnsWithTheBackground", "-J-XX:TieredStopAtLevel=1");
  }

  @Test
  void theJvmsSerializationFilterApplies() {
    String banned = Additions.class.getName() + "$Banned";
    passes(
        MpiLibrary.OPEN_MPI_4, 1, "obeyTheFilter", "-J-Djdk.serialFilter=maxarray=10;!" + banned);
  }

  /** Takes 13 GB of memory. */
  @ParameterizedTest
  @EnumSource
  @WholeRunOnly
  void objectsPassTwoGigabytes(MpiLibrary library) {
    passes(library, 2, "passTwoGigabytes", "-J-Xmx4g");
  }

  private static void passes(MpiLibrary library, int ranks, String check, String... options) {
    Command job =
        Command.jmpirun(
            List.of("--mpi", library.home(), "-n", ranks),
            Yielding.options(library),
            List.of(options),
            Project.program(Additions.class),
            check);
    // UCX warns on stdout of a send that was left to Finalize.
    assertThat(job.within(Duration.ofMinutes(3)).run().succeeded().lines())
        .filteredOn(line -> !line.contains("UCX  WARN"))
        .isEqualTo(Collections.nCopies(ranks, "passed"));
  }
}
