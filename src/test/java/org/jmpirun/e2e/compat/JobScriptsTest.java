package org.jmpirun.e2e.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.PlannedRank;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SavedTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags and variables that public job scripts give other launchers. */
class JobScriptsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -np 2 -bind-to core -map-by socket -mca btl self,vader | [[0], [4]]
          --map-by ppr:1:socket                                  | [[0, 1, 2, 3], [4, 5, 6, 7]]
          --map-by PPR:1:NUMA --bind-to CORE                     | [[0], [2], [4], [6]]
          -n 2 -binding domain=socket;order=compact              | [[0, 1, 2, 3], [4, 5, 6, 7]]
          -n 2 --cpu-set 1,6                                     | [[1, 6], [1, 6]]
          --map-by ppr:1:node                                    | [[0, 1, 2, 3, 4, 5, 6, 7]]
          --map-by socket:PE=2                                   | [[0, 1], [4, 5], [2, 3], [6, 7]]
          -n 2 -genv I_MPI_PIN_DOMAIN=numa                       | [[0, 1], [4, 5]]
          -n 2 -env I_MPI_PIN_DOMAIN omp -env OMP_NUM_THREADS 2  | [[0, 1], [4, 5]]
          -n 2 -genv I_MPI_PIN_PROCESSOR_LIST 7,3                | [[7], [3]]
          """)
  void placementFlagsSteerThePlan(String flags, String cpus) {
    SavedTopology.in(folder, "package:2 numa:2 core:2 pu:1");

    assertThat(
            PlannedRank.of(jmpirun(words(flags), "--json", "true").env("JMPIRUN_SYSROOT", folder)))
        .map(PlannedRank::cpus)
        .hasToString(cpus);
  }

  @ParameterizedTest
  @CsvSource({"'--hosts a,b -npernode 2', a a b b", "'--hosts a,b -N 1', a b", "'-H a,a,b', a a b"})
  void hostFlagsGiveTheRankCount(String flags, String hosts) {
    assertThat(PlannedRank.of(Cluster.shared().jmpirun(words(flags), "--json", "true")))
        .map(PlannedRank::host)
        .isEqualTo(words(hosts));
  }

  @Test
  void lsfsHostsAreReachedOverSsh() {
    Result result =
        Cluster.shared()
            .jmpirun("-bootstrap=ssh", "-rmk=lsf", "hostname")
            .env(Map.of("LSB_JOBID", "1", "LSB_MCPU_HOSTS", "a 1 b 1"))
            .run();

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("a", "b");
  }

  @ParameterizedTest
  @CsvSource({"--mca plm_rsh_agent, --mca plm_rsh_args", "-bootstrap-exec, -bootstrap-exec-args"})
  void theRemoteShellGoesToTheBootstrapAndNotToRanks(String shellFlag, String argumentsFlag)
      throws IOException {
    Path shell = Cluster.shared().newFolder().resolve("ssh-wrapper");
    Files.writeString(shell, "#!/bin/sh\necho \"$@\" >>\"$0.log\"\nexec ssh \"$@\"\n");
    Files.setPosixFilePermissions(shell, PosixFilePermissions.fromString("rwxr-xr-x"));

    Result result =
        Cluster.shared()
            .jmpirun("-H", "a", words(shellFlag), shell, words(argumentsFlag), "-p 22", "env")
            .run();

    assertThat(result.succeeded().out()).contains("JMPIRUN_RANK=0").doesNotContain("ssh-wrapper");
    assertThat(Path.of(shell + ".log")).content().contains("-p 22");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--report-bindings", "-display-allocation", "-display-map", "-print-rank-map"})
  void thePlacementIsPrintedOnStderr(String flag) {
    Result result = jmpirun(flag, "-n", 1, "echo", "hello").run().succeeded();

    assertThat(result.err()).contains("Pin cpu");
    assertThat(result.lines()).containsExactly("hello");
  }

  @Test
  void variablesAreSetInEveryForm() {
    Result result =
        jmpirun(words("-n 1 -genv A=1 -genv B 2 -env C 3 -genvall printenv A B C")).run();

    assertThat(result.succeeded().lines()).containsExactly("1", "2", "3");
  }

  @Test
  void globalFlagsAfterAColonReachEveryProgram() {
    List<String> program = List.of("-n", "1", "sh", "-c", "echo $PWD $PMIX_MCA_some_key");
    Result result =
        jmpirun(program, ":", "-gwdir", folder, words("--gpmixmca some_key 7"), program).run();

    assertThat(result.succeeded().lines()).containsExactly(folder + " 7", folder + " 7");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
  void aFileOfProgramsRunsAsUnderTheOtherLauncher(MpiLibrary peer) throws IOException {
    Path file =
        Files.writeString(folder.resolve("apps"), "# coupled\n-n 1 echo ocean\n\n-n 2 echo air\n");
    boolean openMpi = peer == MpiLibrary.OPEN_MPI_4;
    List<String> flags =
        words(openMpi ? "--allow-run-as-root --oversubscribe --app" : "-configfile");

    List<String> theirs = Command.of(peer.launcher(), flags, file).run().succeeded().lines();

    assertThat(jmpirun(flags, file).run().succeeded().lines())
        .hasSize(3)
        .containsExactlyInAnyOrderElementsOf(theirs);
  }

  @Test
  void genvlistWithholdsTheOtherVariables() {
    Result result =
        jmpirun(words("-n 1 -genvlist KEPT /usr/bin/env")).env("KEPT", 1).env("LOST", 1).run();

    assertThat(result.succeeded().lines()).contains("KEPT=1").doesNotContain("LOST=1");
  }

  @Test
  void outputHasOpenMpisShapes() {
    List<String> program = List.of("sh", "-c", "echo out $JMPIRUN_RANK; echo err >&2");
    Result result = jmpirun("-n", 2, "--tag-output", "--output-filename", folder, program).run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("[1,0]<stdout>:out 0", "[1,1]<stdout>:out 1");
    assertThat(result.err()).contains("[1,1]<stderr>:err");
    assertThat(folder.resolve("1/rank.1/stdout")).content().endsWith("out 1\n");
    assertThat(folder.resolve("1/rank.0/stderr")).content().endsWith("err\n");
  }

  @Test
  void outputHasHydrasShapes() {
    jmpirun(words("-n 2 -prepend-rank -outfile-pattern out.%r echo hi"))
        .in(folder)
        .run()
        .succeeded();

    assertThat(folder.resolve("out.1")).content().endsWith("hi\n");
  }

  @Test
  void everyExitCodeIsPrinted() {
    Result result = jmpirun("-print-all-exitcodes", "-n", 1, "sh", "-c", "exit 3").run().exited(3);

    assertThat(result.out() + result.err()).containsPattern("Exit codes: \\[.+] 3");
  }

  @Test
  void boilerplateIsAcceptedSilently() {
    String flags =
        "--allow-run-as-root -mca plm_rsh_no_tree_spawn 1 -mca plm_rsh_num_concurrent 2"
            + " -ckpoint=off -n 1 true";
    Result result =
        jmpirun(words(flags))
            .env("I_MPI_HYDRA_BRANCH_COUNT", 2)
            .env("I_MPI_LSF_USE_COLLECTIVE_LAUNCH", 1)
            .env("I_MPI_JOB_RESPECT_PROCESS_PLACEMENT", "no")
            .run();

    assertThat(result.succeeded().out() + result.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "-IB, --provider, --provider",
    "-tune, --tuning-bin, --mca",
    "--debug, --debug N, debugger"
  })
  void flagsWithoutAClearMeaningAreRefusedWithOurs(String flags, String cure, String other) {
    jmpirun(words(flags), "true").run().refused(2, cure, other);
  }

  @Test
  void openMpisPrefixChoosesTheLibraryAndLeadsThePath() {
    Path openMpi = MpiLibrary.OPEN_MPI_5.home();

    Result result =
        jmpirun("--prefix", openMpi, "-n", 1, "printenv", "PATH", "JMPIRUN_MPI_LIBRARY").run();

    assertThat(result.succeeded().lines())
        .hasSize(2)
        .allMatch(line -> line.startsWith(openMpi + "/"));
  }

  @Test
  void oldAndMisspeltVariablesDrawAWarningEach() {
    Result result =
        jmpirun("-n", 1, "true")
            .env(Map.of("I_MPI_OFA_USE_XRC", "1", "I_MPI_FALLBACK", "0", "I_MPI_PIN_DOMIAN", "omp"))
            .run();

    assertThat(result.succeeded().err().lines())
        .hasSize(2)
        .anyMatch(line -> line.contains("I_MPI_FALLBACK, I_MPI_OFA_USE_XRC"))
        .anyMatch(line -> line.endsWith("Did you mean I_MPI_PIN_DOMAIN?"));
  }

  @Test
  void dashSBeforeARankIsStdin() {
    Result result = jmpirun(words("-n 2 -l -s 1 cat")).stdin("hello\n").run();

    assertThat(result.succeeded().lines()).containsExactly("[1] hello");
  }

  @Test
  void aTuneFileIsParametersOrTuningByItsContent() throws IOException {
    Path parameters = Files.writeString(folder.resolve("p"), "--mca some_key 7 -x A=b\n");
    Path tuning = Files.writeString(folder.resolve("t"), "format = 1\norigin = derived\n");

    assertThat(succeeds("-tune", parameters, "printenv", "OMPI_MCA_some_key", "A"))
        .isEqualTo("7\nb\n");
    assertThat(succeeds("-tune", tuning, "--dry-run", "true"))
        .contains("Load tuning file: \"" + tuning);
  }

  @Test
  void theVersionNamesTheMpiLibrary() {
    Command version = jmpirun("--version").env("JMPIRUN_MPI", MpiLibrary.OPEN_MPI_4.home());

    assertThat(version.run().succeeded().out()).contains("jmpirun", "Open MPI");
  }

  private static String succeeds(Object... words) {
    return jmpirun("-n", 1, List.of(words)).run().succeeded().out();
  }

  private static List<String> words(String line) {
    return List.of(line.split(" +"));
  }
}
