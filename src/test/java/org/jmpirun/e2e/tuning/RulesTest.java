package org.jmpirun.e2e.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Proves that rules change the algorithm. For an allreduce of N ints, 4 ranks' calls and elements
 * add up to 8/8N in recursive doubling, 8/3N in Rabenseifner's and 12/3N in a ring. The
 * hierarchical one comes to 3/3N on one host and 4/4N on two.
 */
class RulesTest {
  private static final String SPLIT =
      "rule = 2-8 0-1K rabenseifner\nrule = 2-8 1K- recursive_doubling";

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "INTEL"})
  void theAlgorithmChangesAtTheRulesEdge(MpiLibrary library) throws IOException {
    assertThat(onOneHost(library, SPLIT, 256, 260).lines()).containsExactly("8/768", "8/2080");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "INTEL"})
  void soItDoesAcrossHosts(MpiLibrary library) throws IOException {
    assertThat(acrossHosts(library, SPLIT, 256, 260)).containsExactly("8/768", "8/2080");
  }

  @ParameterizedTest
  @EnumSource(names = {"MPICH_4", "MPICH_5"})
  @WholeRunOnly
  void mpichTakesOneAlgorithmForAllSizesOnOneHostAndAcrossHosts(MpiLibrary library)
      throws IOException {
    String tree = "rule = * * hierarchical";
    String doubling = "rule = * * recursive_doubling";
    assertThat(onOneHost(library, tree, 256).lines()).containsExactly("3/768");
    assertThat(onOneHost(library, doubling, 256).lines()).containsExactly("8/2048");
    assertThat(acrossHosts(library, tree, 256)).containsExactly("4/1024");
    assertThat(acrossHosts(library, doubling, 256)).containsExactly("8/2048");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "INTEL"})
  void theUsersOwnChoiceBeatsARuleAndTheReportSaysSo(MpiLibrary library) throws IOException {
    String setting =
        library.isOpenMpi() ? "OMPI_MCA_coll_tuned_allreduce_algorithm" : "I_MPI_ADJUST_ALLREDUCE";
    Result result =
        Command.jmpirun("-n", 4, "--debug", 1, job(library, SPLIT, 256))
            .env(setting, library.isOpenMpi() ? 4 : 8)
            .env("OMPI_MCA_coll_tuned_use_dynamic_rules", 1)
            .run()
            .succeeded();
    assertThat(result.lines()).endsWith("12/768");
    assertThat(result.out()).contains("rabenseifner gives way to your " + setting);
  }

  @Test
  void aFileThatAssumesCommutativityDoesNotBreakAProgramThatIsNot() throws IOException {
    Path file = file("assume_commutative = true\n[allreduce]\nrule = * * ring");
    Result result =
        Command.jmpirun("-n", 2, "--tuning-bin", file, Project.program(OrderedReduction.class))
            .run()
            .succeeded();
    assertThat(result.err().lines())
        .singleElement()
        .asString()
        .contains(file.toString(), "--assume commutative");
  }

  @Test
  void aBrokenPromiseMakesTheBindingsRefuseTheOperation() throws IOException {
    Path file = file("[allreduce]\nrule = * * ring");
    Result result =
        Command.jmpirun("-n", 2, "--tuning-bin", file, Project.program(OrderedReduction.class))
            .env("JMPIRUN_ASSUME", "commutative")
            .run();
    assertThat(result.code()).isNotZero();
    assertThat(result.err()).contains(file.toString(), "non-commutative");
  }

  private static Result onOneHost(MpiLibrary library, String rules, Object... counts)
      throws IOException {
    return Command.jmpirun("-n", 4, job(library, rules, counts)).run().succeeded();
  }

  /** Waits for the counts, not the end: over TCP, MPICH 4.0 sometimes hangs in MPI_Finalize. */
  private static List<String> acrossHosts(MpiLibrary library, String rules, Object... counts)
      throws IOException {
    try (Running job =
        Cluster.shared().jmpirun("--hosts", "a:2,b:2", job(library, rules, counts)).start()) {
      job.until(
          "the counts",
          () -> job.out().lines().count() == counts.length || !job.process().isAlive());
      job.process().destroy();
      return job.await().lines();
    }
  }

  private static List<Object> job(MpiLibrary library, String rules, Object... counts)
      throws IOException {
    Path file = file("[allreduce]\n" + rules);
    return List.of(
        "--mpi",
        library.home(),
        "--tuning-bin",
        file,
        library.compile("count_op"),
        List.of(counts));
  }

  private static Path file(String text) throws IOException {
    return Files.writeString(
        Files.createTempFile(Project.scratch(), "tuning", ".dat"), "format = 1\n" + text);
  }
}
