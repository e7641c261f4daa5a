package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What runs out is named with its cure, and nothing is left behind. */
class ResourceLimitsTest {
  private final LocalJob job;

  @TempDir Path folder;

  ResourceLimitsTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(job.leftovers()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "-n 30, 30 open files",
    "-s 64, 64 KiB of stack",
    "-d 30720, 30 MiB of data",
  })
  void aLimitThatWouldCrashTheJvmIsRefused(String limit, String allowed) {
    limited(limit, job.jmpirun("true")).run().refused(125, "allows " + allowed, "jmpirun needs");
  }

  @Test
  void tooFewThreadsAreRefused() {
    String script =
        "jmpirun_home=$0; . \"$0/libexec/start.sh\"; exec setpriv --reuid=61999 prlimit --nproc=20 bash -c";
    assumeRoot();
    Command.of("bash", "-c", script + " \"$(declare -f); jmpirun_fit_limits\"", Project.HOME)
        .run()
        .refused(125, "ulimit -u allows 20 processes and threads");
  }

  @Test
  void theNumberOfOpenFilesThatIsAskedForIsEnough() {
    Command ranks = job.ranks(32, "echo out; echo err >&2", "--output-dir", folder);
    String needed = filesNeeded(limited("-n 100", ranks));

    limited("-n " + needed, job.ranks(32, "echo out; echo err >&2", "--output-dir", folder))
        .run()
        .succeeded();
    assertThat(folder.resolve("rank.31.err")).hasContent("err");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_5"})
  @WholeRunOnly
  void itIsEnoughForTheWireUpToo(MpiLibrary mpi) {
    List<Object> words =
        List.of("-n", 4, "--stdin", "all", Yielding.options(mpi), mpi.compile("ending"), "well");
    String needed = filesNeeded(limited("-n 56", job.jmpirun(words)));

    assertThat(limited("-n " + needed, job.jmpirun(words)).run().succeeded().lines()).hasSize(4);
  }

  @Test
  @WholeRunOnly
  void aSpawnThatWouldRunOutOfOpenFilesFailsWithTheNumberNeeded() {
    List<Object> words = List.of("-n", 1, "--oversubscribe", OPEN_MPI_4.compile("spawn"), "self");
    String forOne = filesNeeded(limited("-n 56", job.jmpirun(words)));

    Result result = limited("-n " + forOne, job.jmpirun(words)).run();

    assertThat(result.out()).isEqualTo("spawn failed\n");
    assertThat(result.err()).contains("MPI_Comm_spawn", "ulimit -n allows", "for 3 spawned ranks");
    assertThat(
            limited("-n " + numberNeeded(result.err()), job.jmpirun(words))
                .run()
                .succeeded()
                .lines())
        .contains("3 children, sum 3");
  }

  @Test
  void aLowSoftLimitOfOpenFilesIsRaised() {
    limited("-Sn 30", job.ranks(4, "true")).run().succeeded();
  }

  static List<Integer> inodeCounts() {
    return Sample.WHOLE ? IntStream.rangeClosed(1, 5).boxed().toList() : List.of(3);
  }

  /** The folder itself takes one, and the job needs its own, a file, and two for PMIx. */
  @ParameterizedTest
  @MethodSource("inodeCounts")
  void aTemporaryFolderOutOfInodesIsNamed(int inodes) {
    assumeRoot();
    String script =
        "mount -t tmpfs -o nr_inodes=$0 tmpfs \"$TMPDIR\" && \"$@\"; code=$?; ls -A \"$TMPDIR\"; exit $code";
    Result result =
        job.jmpirun("-n", 1, "--mpi", OPEN_MPI_4.home(), "true")
            .under("unshare", "--mount", "sh", "-c", script, inodes)
            .run();

    assertThat(result.out()).isEmpty();
    if (inodes < 5) {
      result.refused(125, "No space left on device", "df -i", "TMPDIR");
      assertThat(result.err()).doesNotContain("Exception");
    } else {
      result.succeeded();
    }
  }

  static List<String> printingCommands() {
    return Sample.of(
        List.of(
            "jmpirun --dry-run true",
            "jmpirun --json true",
            "jmpirun --list-hosts",
            "jmpirun --debug 2 -n 1 true",
            "jmpirun --help",
            "jmpicheck",
            "jmpictl list",
            "jmpitune --version"),
        2);
  }

  @ParameterizedTest
  @MethodSource("printingCommands")
  void outputThatCannotBeWrittenIsAnError(String command) {
    Result result = job.shell(command + " >/dev/full").run();
    result.refused(1, "cannot write to standard output: No space left on device");
    assertThat(result.err()).containsOnlyOnce("cannot write");
  }

  @Test
  void aReaderThatHasLeftGetsNoComment() {
    String script = "exec 4> >(:); wait $!; jmpirun --list-hosts >&4";

    assertThat(job.shell(script).run().exited(141).err()).isEmpty();
  }

  @Test
  void aHostFileOfOneEndlessLineIsRefused() throws IOException {
    Path hosts = Files.writeString(folder.resolve("hosts"), "a ".repeat(30 << 20));

    job.jmpirun("--hostfile", hosts, "--list-hosts")
        .run()
        .refused(2, "line 1", "longer than the limit of 1 MiB");
  }

  @Test
  void aProgramFileOfMillionsOfLinesIsRefused() throws IOException {
    Path programs = Files.writeString(folder.resolve("programs"), "-n 1 a\n".repeat(2_000_000));

    job.jmpirun("--app", programs).run().refused(2, "longer than the limit of 100000 lines");
  }

  @Test
  void tooFewOpenFilesForTheHostsAreRefusedBeforeAnyIsContacted() {
    Command forty = job.jmpirun("--bootstrap", "local", "--hosts", "n[1-40]", "true");

    limited("-n 100", forty).run().refused(125, "ulimit -n allows 100", "for 40 other hosts");
  }

  @Test
  void aHundredThousandArgumentsAllArrive() {
    String script = "jmpirun -n 1 sh -c 'echo $# $1 ${100000}' sh $(seq 100000)";

    assertThat(job.shell(script).run().succeeded().out()).isEqualTo("100000 1 100000\n");
  }

  private static String filesNeeded(Command tooFew) {
    return numberNeeded(tooFew.run().refused(125, "ulimit -n allows", "open files").err());
  }

  private static String numberNeeded(String refusal) {
    return refusal.replaceAll("(?s).* needs (\\d+) .*", "$1");
  }

  private static Command limited(String limit, Command command) {
    return command.under("bash", "-c", "ulimit " + limit + "; exec \"$@\"", "bash");
  }

  private static void assumeRoot() {
    assumeTrue(System.getProperty("user.name").equals("root") || System.getenv("CI") != null);
  }
}
