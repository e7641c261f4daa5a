package org.jmpirun.e2e.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SavedHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String PREFIX = "[0] MPI startup(): ";

  @TempDir Path folder;

  @Test
  void theHeadlineCommandReportsBeforeTheRanksSpeak() {
    Result result =
        jmpirun("-n", 8, "--provider", "mlx", Project.APP_JAR, 16, 10).env("I_MPI_DEBUG", 10).run();
    List<String> lines = result.succeeded().lines();
    assertThat(lines.subList(0, lines.size() - 2)).allMatch(line -> line.startsWith(PREFIX));
    assertThat(result.out())
        .contains(
            "libfabric provider: mlx", "Transport: ", "Load tuning file: ", "I_MPI_DEBUG=10\n")
        .contains("provider = mlx (from --provider)", "debug = 10 (from I_MPI_DEBUG)")
        .contains("Launch phases: ", "on 8 ranks", ", Java ", "Ranks get JMPIRUN_MPI_LIBRARY=")
        .containsPattern("Looked for \\d+ more files, which --dry-run lists")
        .doesNotContain("assumed");
    assertThat(lines).filteredOn(line -> line.endsWith(" not found")).hasSizeBetween(1, 3);
  }

  @Test
  void everyVariableThatRanksGetFromUsIsNamed() {
    List<String> lines = jmpirun("-n", 1, "--debug", 10, "printenv").run().succeeded().lines();
    List<String> inherited = Command.of("bash", "-c", "printenv; :").run().lines();
    String named =
        lines.stream()
            .filter(line -> line.matches(".*: (Ranks get|Each rank also gets|To join the job) .*"))
            .flatMap(line -> Stream.of(line.split("[ ,;=]+")))
            .filter(word -> word.matches("[A-Z][\\w*]+"))
            .map(word -> word.replace("*", ".*"))
            .collect(Collectors.joining("|", "(", ")=.*"));

    assertThat(lines)
        .filteredOn(line -> !line.startsWith(PREFIX) && !inherited.contains(line))
        .filteredOn(line -> !line.startsWith("SHLVL="))
        .hasSizeGreaterThan(30)
        .allMatch(line -> line.matches(named));
  }

  @Test
  void aWrappedCProgramIsSeenForWhatItIs() {
    Path program = MpiLibrary.MPICH_4.compile("one");
    Result wrapped = jmpirun("-n", 1, "--dry-run", "env", "A=1", "stdbuf", "-oL", program).run();
    assertThat(wrapped.succeeded().lines())
        .filteredOn(line -> line.contains("Ranks get "))
        .map(line -> line.split("=", 2)[0])
        .doesNotHaveDuplicates();
    assertThat(wrapped.out())
        .contains(", MPICH 4.", "Ranks get UCX_DEBUG_SIGNO=0")
        .doesNotContain("assumed", "Java", "JVM", "UCX_ERROR_SIGNALS", "NO_BACKTRACE");
    assertThat(jmpirun("-n", 1, "--dry-run", "sh", "-c", program).run().succeeded().out())
        .contains(" (assumed), Java ", "name that with --mpi", "Ranks get UCX_ERROR_SIGNALS=");
  }

  @Test
  void pythonsLibraryIsThatOfItsMpi4py() throws IOException {
    Files.writeString(folder.resolve("solver.py"), "import os\nfrom mpi4py import MPI\n");
    // Debian's mpi4py is built for Open MPI, whichever library the environment offers first.
    assertThat(dryRunOfPython("solver.py")).contains(", Open MPI 4.").doesNotContain("assumed");
    assertThat(dryRunOfPython("-V")).containsPattern("MPICH 5.* \\(assumed\\)");
  }

  @Test
  void intelMpisOwnLineIsTheOnlyOneThatLoadsAFile() {
    Result result =
        jmpirun("-n", 1, MpiLibrary.INTEL.compile("one")).env("I_MPI_DEBUG", 2).run().succeeded();
    assertThat(result.out()).containsOnlyOnce("Load tuning file").contains("Apply tuning file: ");
  }

  @Test
  void eachLevelAddsToTheLast() {
    assertThat(reportAt(0)).isEmpty();
    assertThat(reportAt(1))
        .contains("jmpirun 0.", "Transport: ", "tuning file")
        .doesNotContain("Host ");
    assertThat(reportAt(2)).contains("Host ").doesNotContain("Pin cpu");
    assertThat(reportAt(4)).contains("Pin cpu").doesNotContain("Setting ");
    assertThat(reportAt(5)).contains("Setting ").doesNotContain("Launch phases");
  }

  @Test
  void theRankTableHasEachRanksPidAndCpus() {
    String show = "echo $$ $(taskset -cp $$ | sed 's/.*: //')";
    List<String> lines =
        jmpirun("-n", 1, "--bind-to", "core", "--debug", 4, "sh", "-c", show).run().lines();
    String[] pidAndCpus = lines.getLast().split(" ");
    assertThat(lines.get(lines.size() - 2))
        .matches(".*: 0 +" + pidAndCpus[0] + " +\\S+ +\\{" + pidAndCpus[1].replace('-', ',') + "}");
  }

  @Test
  void aSavedSkylakeHostExplainsItsFallback() {
    Path etc = Project.HOME.resolve("etc");
    assertThat(dryRun(SavedHost.skylake(folder), "--dry-run").lines())
        .containsSubsequence(
            PREFIX + "libfabric provider: mlx (libfabric is not in use)",
            PREFIX + "Platform: skx",
            PREFIX + "File \"" + etc + "/tuning_skx_shm-ofi_mlx_56.dat\" not found",
            PREFIX + "Load tuning file: \"" + etc + "/tuning_skx_shm-ofi.dat\"")
        .anyMatch(line -> line.contains("changes neither correctness nor the use of InfiniBand"));
  }

  @Test
  void aSavedIceLakeHostFindsAnExactFile() {
    JsonObject plan =
        JsonParser.parseString(dryRun(SavedHost.iceLake(folder), "--json").out()).getAsJsonObject();
    assertThat(plan.get("format").getAsInt()).isEqualTo(1);
    assertThat(plan.get("provider").getAsString()).isEqualTo("mlx");
    assertThat(plan.get("platform").getAsString()).isEqualTo("icx");
    JsonObject tuning = plan.getAsJsonObject("tuning");
    assertThat(tuning.get("file").getAsString()).endsWith("tuning_icx_shm-ofi_mlx_100.dat");
    assertThat(tuning.getAsJsonArray("notFound")).isEmpty();
    assertThat(plan.getAsJsonArray("ranks"))
        .map(JsonElement::getAsJsonObject)
        .allSatisfy(rank -> assertThat(rank.keySet()).contains("host", "cpus", "gpus"))
        .map(rank -> rank.get("rank").getAsInt())
        .containsExactly(0, 1);
  }

  @Test
  void aLargeJobsRanksAreGrouped() {
    Result result =
        jmpirun("-n", 100_000, "--mpi", "openmpi", "--dry-run", "true").run().succeeded();
    assertThat(result.lines()).hasSizeLessThan(80).anyMatch(line -> line.contains("Ranks 0-99999"));
  }

  @Test
  void aLargeHostsPinsFitALine() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("sys/devices/system/cpu")).resolve("online"),
        "0-511");
    Result result = jmpirun("--dry-run", "true").env("JMPIRUN_SYSROOT", folder).run().succeeded();
    assertThat(result.out()).contains(": {0} {1} {2} ", " {14} ... {511}\n");
  }

  @Test
  void helpAndVersion() {
    assertThat(jmpirun("--help").run().succeeded().out())
        .contains("app.jar", "Tuning:", "--provider");
    assertThat(jmpirun("--version").run().succeeded().out())
        .matches("jmpirun [0-9.]+ \\(Open MPI [0-9.]+\\)\n");
  }

  private Result dryRun(SavedHost host, String option) {
    Command job = jmpirun("-n", 2, "--provider", "mlx", option, "touch", "started").in(folder);
    Result result = job.env("JMPIRUN_SYSROOT", host.root()).run().succeeded();
    assertThat(folder.resolve("started")).doesNotExist();
    return result;
  }

  private String dryRunOfPython(String argument) {
    Command job = jmpirun("-n", 1, "--dry-run", "nice", "/usr/bin/python3", argument).in(folder);
    return job.env("MPI_HOME", MpiLibrary.MPICH_5.home()).run().succeeded().out();
  }

  private static String reportAt(int level) {
    return jmpirun("-n", 1, "--debug", level, "true").run().succeeded().out();
  }
}
