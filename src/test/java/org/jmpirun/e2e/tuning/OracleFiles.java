package org.jmpirun.e2e.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.translate.Dialect;
import org.jmpirun.tuning.translate.Target;

/**
 * Tuning files that between them name every algorithm of a library, safe or not. Each names one for
 * every collective that has one left, so that one job tries up to eight.
 */
final class OracleFiles {
  /** The oracle's sizes lie on both sides of these edges. */
  private static final List<String> BANDS = List.of("0-1023", "1K-16383", "16K-");

  /** The kinds of settings that jmpitune searches. */
  private static final String TRANSPORTS =
      """
      [openmpi]
      btl_vader_eager_limit = 17K
      btl_vader_single_copy_mechanism = none
      btl_tcp_eager_limit = 257K
      btl_tcp_max_send_size = 512K
      [mpich]
      ch4_shm_posix_iqueue_cell_size = 32K
      [intel]
      shm_cell_fwd_size = 16K
      """;

  /**
   * A file's text, and a name for it in test reports.
   *
   * @param only the oracle's argument that picks the collectives that the file is about, or nothing
   */
  record OracleFile(String name, String text, String only) {
    static final OracleFile DEFAULTS = new OracleFile("defaults", "format = 1\n", "");

    @Override
    public String toString() {
      return name;
    }
  }

  private final Dialect dialect;

  OracleFiles(MpiLibrary library) {
    Family family =
        library.isOpenMpi()
            ? Family.OPEN_MPI
            : library == MpiLibrary.INTEL ? Family.INTEL : Family.MPICH;
    int major = library == MpiLibrary.OPEN_MPI_4 || library == MpiLibrary.MPICH_4 ? 4 : 5;
    dialect = Dialect.of(new Target(family, major, 2, false, Map.of()));
  }

  /** The defaults, then each algorithm for all sizes. */
  List<OracleFile> algorithms() {
    return Stream.concat(Stream.of(OracleFile.DEFAULTS), uniform().stream()).toList();
  }

  /** The same algorithms in bands of sizes, and the transports' settings. */
  List<OracleFile> variations() {
    List<OracleFile> files = new ArrayList<>();
    files.addAll(dialect.hasSizeRanges(TunedCollective.BCAST) ? banded() : List.of());
    files.add(new OracleFile("transports", "format = 1\n" + TRANSPORTS, ""));
    return files;
  }

  /** One algorithm for all sizes. */
  private List<OracleFile> uniform() {
    return files("uniform", (collective, turn) -> rule(collective, "*", turn, ""));
  }

  /** Three algorithms by size, with segments that no datatype's size divides, and a fanout. */
  private List<OracleFile> banded() {
    return files(
        "banded",
        (collective, turn) ->
            collective == TunedCollective.BARRIER
                ? "rule = 2 * " + algorithm(collective, turn) + "\n"
                : rule(collective, BANDS.get(0), turn, "")
                    + rule(collective, BANDS.get(1), turn + 1, " segment=1000 fanout=3")
                    + rule(collective, BANDS.get(2), turn + 2, "")
                    + rule(collective, "*", turn, " segment=1000"));
  }

  private List<OracleFile> files(String kind, BiFunction<TunedCollective, Integer, String> rules) {
    int turns =
        Stream.of(TunedCollective.values())
            .mapToInt(c -> dialect.algorithms(c).size())
            .max()
            .orElse(0);
    List<OracleFile> files = new ArrayList<>();
    for (int turn = 0; turn < turns; turn++) {
      StringBuilder text = new StringBuilder("format = 1\nassume_commutative = true\n");
      StringJoiner only = new StringJoiner(",", "only=", "");
      for (TunedCollective collective : TunedCollective.values()) {
        if (turn < dialect.algorithms(collective).size()) {
          only.add(collective.toString());
          text.append("[" + collective + "]\n" + rules.apply(collective, turn));
        }
      }
      files.add(new OracleFile(kind + " " + turn, text.toString(), only.toString()));
    }
    return files;
  }

  private String rule(TunedCollective collective, String bytes, int turn, String options) {
    return "rule = * " + bytes + " " + algorithm(collective, turn) + options + "\n";
  }

  private String algorithm(TunedCollective collective, int turn) {
    List<String> algorithms = dialect.algorithms(collective);
    return algorithms.get(turn % algorithms.size());
  }
}
