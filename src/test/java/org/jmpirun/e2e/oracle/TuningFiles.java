package org.jmpirun.e2e.oracle;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.translate.Dialect;
import org.jmpirun.tuning.translate.Target;

/** Tuning files that between them name every algorithm that a library has. */
final class TuningFiles {
  /** Two of the edges round which the cases' sizes lie. */
  private static final List<String> BANDS = List.of("0-1K", "1025-16K", "16385-");

  /** Segments that split elements and items, and trees of several widths. */
  private static final List<String> OPTIONS =
      List.of("", " segment=1000 fanout=2", " segment=8K fanout=3");

  private final Dialect dialect;

  TuningFiles(MpiLibrary library) {
    dialect =
        switch (library) {
          case OPEN_MPI_4 -> dialect(Family.OPEN_MPI, 4);
          case OPEN_MPI_5 -> dialect(Family.OPEN_MPI, 5);
          case MPICH_4 -> dialect(Family.MPICH, 4);
          case MPICH_5 -> dialect(Family.MPICH, 5);
          case INTEL -> dialect(Family.INTEL, 2021);
        };
  }

  /** How many files it takes to give each collective each of its algorithms. */
  int turns() {
    return Stream.of(TunedCollective.values())
        .mapToInt(c -> dialect.algorithms(c).size())
        .max()
        .orElseThrow();
  }

  boolean hasBands() {
    return Stream.of(TunedCollective.values()).anyMatch(dialect::hasSizeRanges);
  }

  /** One algorithm for each collective, at all sizes. */
  String uniform(int turn, int options) {
    return file(turn, List.of("*"), options);
  }

  /** Three algorithms for each collective, by size. */
  String banded(int turn, int options) {
    return file(turn, BANDS, options);
  }

  private String file(int turn, List<String> bands, int options) {
    StringBuilder text = new StringBuilder("format = 1\n");
    for (TunedCollective collective : TunedCollective.values()) {
      List<String> algorithms = dialect.algorithms(collective);
      List<String> sizes = collective == TunedCollective.BARRIER ? List.of("*") : bands;
      text.append("[" + collective + "]\n");
      for (int band = 0; band < sizes.size() && !algorithms.isEmpty(); band++) {
        String algorithm = algorithms.get((turn + band) % algorithms.size());
        String ranks = algorithm.equals("two_proc") ? "2" : "*";
        text.append("rule = " + ranks + " " + sizes.get(band) + " " + algorithm)
            .append(OPTIONS.get(options % OPTIONS.size()) + "\n");
      }
    }
    return text.toString();
  }

  private static Dialect dialect(Family family, int version) {
    return Dialect.of(new Target(family, version, 2, false, Map.of()));
  }
}
