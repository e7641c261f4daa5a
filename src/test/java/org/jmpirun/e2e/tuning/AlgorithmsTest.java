package org.jmpirun.e2e.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.ranktools.collectives.CollectiveTimer;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.translate.Dialect;
import org.jmpirun.tuning.translate.Target;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every name or number that we give a library is one that it knows, and computes right with. */
@Alone
class AlgorithmsTest {
  private static final List<Object> TIMER =
      List.of(
          "-cp",
          Project.HOME.resolve("lib/jmpirun-rank-tools.jar"),
          CollectiveTimer.class.getName());

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI_4, OPEN_MPI, 4",
    "OPEN_MPI_5, OPEN_MPI, 5",
    "MPICH_4, MPICH, 4",
    "MPICH_5, MPICH, 5",
    "INTEL, INTEL, 2021"
  })
  void runs(MpiLibrary library, Family family, int version) throws IOException {
    Target target = new Target(family, version, 2, false, Map.of(), Set.of(Assumption.values()));
    Dialect dialect = Dialect.of(target);
    int turns =
        Stream.of(TunedCollective.values())
            .mapToInt(c -> dialect.algorithms(c).size())
            .max()
            .orElseThrow();
    for (int turn : Sample.of(IntStream.range(0, turns).boxed().toList(), 1)) {
      StringBuilder text = new StringBuilder("format = 1\n");
      List<Object> cells = new ArrayList<>();
      for (TunedCollective collective : TunedCollective.values()) {
        List<String> algorithms = dialect.algorithms(collective);
        if (turn < algorithms.size()
            && target.allows(
                new Rule(collective, new Range(2, 2), Range.ANY, algorithms.get(turn)))) {
          text.append("[" + collective + "]\nrule = 2 * " + algorithms.get(turn) + "\n");
          cells.addAll(List.of(collective, 4000));
        }
      }
      Path file = Files.writeString(folder.resolve("a.dat"), text);
      Result result =
          Command.jmpirun("-n", 2, "--mpi", library.home(), "--tuning-bin", file, TIMER, cells)
              .env("JMPIRUN_ASSUME", "commutative,like-datatypes")
              .run()
              .succeeded();
      assertThat(result.lines()).as(text.toString()).hasSize(cells.size() / 2 + 1);
      assertThat(result.err()).as(text.toString()).isEmpty();
    }
  }
}
