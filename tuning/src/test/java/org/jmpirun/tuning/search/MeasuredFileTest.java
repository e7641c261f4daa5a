package org.jmpirun.tuning.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.file.TuningFiles;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;
import org.junit.jupiter.api.Test;

class MeasuredFileTest {
  private static final String EAGER = "OMPI_MCA_btl_vader_eager_limit";
  private static final TuningFile EARLIER =
      TuningFiles.parse(
          """
          format = 1
          origin = derived
          [allreduce]
          rule = 2-40 0-1K linear
          [openmpi]
          ranks = 2-8
          btl_vader_eager_limit = 11K
          btl_tcp_eager_limit = 257K
          [gpu.sm_90]
          device_min = 1K
          """);
  private static final Candidate WINNERS =
      Candidate.of(
          TuningFiles.parse(
              "format = 1\n[bcast]\nrule = * * linear\n[openmpi]\nbtl_vader_eager_limit = 17K"));

  @Property(tries = 100)
  void aSearchChangesNoTransportSettingOfAJobOfAnotherSize(
      @ForAll @IntRange(min = 2, max = 20) int searched,
      @ForAll @IntRange(min = 2, max = 20) int launched) {
    Map<String, String> expected = new HashMap<>(variables(EARLIER, launched));
    if (launched * launched <= 2 * searched * searched
        && searched * searched <= 2 * launched * launched) {
      expected.put(EAGER, String.valueOf(17 * 1024));
    }

    assertThat(variables(afterSearch(EARLIER, searched), launched)).isEqualTo(expected);
  }

  @Test
  void searchesAddUpAndRepeatingOneAddsNothing() {
    TuningFile both = afterSearch(afterSearch(EARLIER, 2), 16);

    assertThat(both.rules().toString())
        .contains("[bcast] 2 * linear", "[bcast] 12-22 * linear", "[allreduce] 3-11 0-1K linear");
    assertThat(both.gpu()).isEqualTo(EARLIER.gpu());
    assertThat(afterSearch(both, 16)).isEqualTo(both);
  }

  private static TuningFile afterSearch(TuningFile earlier, int ranks) {
    Space space = new Space(target(ranks), "shm", true, List.of());
    Candidate tuning =
        WINNERS.within(space.nearbyRanks()).over(Candidate.of(earlier).within(space.nearbyRanks()));
    return TuningFiles.parse(new MeasuredFile(space, "", Optional.of(earlier)).of(tuning).text());
  }

  private static Map<String, String> variables(TuningFile file, int ranks) {
    return Translation.of(file, target(ranks)).variables();
  }

  private static Target target(int ranks) {
    return new Target(Family.OPEN_MPI, 4, ranks, false, Map.of());
  }
}
