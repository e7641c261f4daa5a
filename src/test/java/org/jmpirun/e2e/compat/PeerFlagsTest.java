package org.jmpirun.e2e.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Flags and files that change how ranks start and end, under their own launcher and under ours. */
class PeerFlagsTest {
  private static final String EACH_STREAM = "echo \"out <&> $A $B $0\"; echo err >&2";

  /** A file is written in the user's home folder, which is the working folder too. */
  record Case(MpiLibrary peer, String flags, String script, String file, String text) {
    Case(MpiLibrary peer, String flags, String script) {
      this(peer, flags, script, "unused", "");
    }
  }

  @TempDir Path home;

  static List<Case> cases() {
    MpiLibrary four = MpiLibrary.OPEN_MPI_4;
    MpiLibrary five = MpiLibrary.OPEN_MPI_5;
    MpiLibrary intel = MpiLibrary.INTEL;
    return Sample.of(
        List.of(
            new Case(four, "-n|1|--xml", EACH_STREAM),
            new Case(
                four, "-n|1|--timestamp-output|--tag-output|--index-argv-by-rank", EACH_STREAM),
            new Case(four, "-n|2|--mca|orte_abort_on_non_zero_status|0", "echo on; exit 3"),
            new Case(
                four,
                "--mca|orte_set_default_slots|1",
                EACH_STREAM,
                "site/openmpi-mca-params.conf",
                "orte_fork_agent = env A=agent\nmca_base_env_list = B=list\niof_base_redirect_app_stderr_to_stdout = 1"),
            new Case(five, "-n|1|--output|tag,timestamp", EACH_STREAM),
            new Case(
                five,
                "-n|1|--tag-output",
                EACH_STREAM,
                ".prte/mca-params.conf",
                "odls_base_exec_agent = env B=agent"),
            new Case(five, "-n|2|--runtime-options|error-nonzero-status=false", "echo on; exit 3"),
            new Case(
                MpiLibrary.MPICH_5,
                "-n|1",
                EACH_STREAM,
                ".mpiexec.hydra.conf",
                "-genv B file -prepend-rank"),
            new Case(intel, "-n|3|-l|-gtool|env A=one:0;env A=two:0-1", EACH_STREAM),
            new Case(
                intel,
                "-n|1|-prepend-timestamp|-envexcl|A",
                EACH_STREAM,
                ".mpiexec.conf",
                "-genv B file")),
        4);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void outputAndExitCodeAreThePeers(Case run) throws IOException {
    Files.createDirectories(home.resolve(run.file).getParent());
    Files.writeString(home.resolve(run.file), run.text + "\n");
    List<Object> words = List.of(List.of(run.flags.split("\\|")), "sh", "-c", run.script);

    Result theirs = inHome(Command.of(run.peer.launcher(), words), run);
    Result ours = inHome(jmpirun("--mpi", run.peer.home(), words), run);

    assertThat(timeless(ours.exited(theirs.code()).out()))
        .isNotEmpty()
        .isEqualTo(timeless(theirs.out()));
    assertThat(timeless(ours.err()))
        .filteredOn(line -> !line.contains("so they run unpinned"))
        .isEqualTo(timeless(theirs.err()));
  }

  @Test
  void aHostGetsTheProgramAndTheFilesThatItLacks() throws IOException {
    // Each host of the cluster has a /tmp of its own.
    Cluster cluster = Cluster.shared();
    Path work = cluster.newFolder();
    String script =
        """
        cd "$(mktemp -d /tmp/sent.XXXXXX)" && trap 'rm -r "$PWD"' EXIT
        printf '#!/bin/sh\\necho $(hostname) $(cat in/mesh) $0\\n' >solver
        chmod +x solver && mkdir in && echo fine >in/mesh
        "$@" ./solver
        """;
    Result result =
        cluster
            .head()
            .commandAs(
                "root",
                "sh",
                "-c",
                script,
                "sh",
                Project.bin("jmpirun"),
                "-H",
                "a",
                "-s",
                "--preload-files",
                "in/mesh",
                "--wdir",
                work,
                "--tmpdir",
                work.resolve("tmp"))
            .run();

    assertThat(result.succeeded().out()).startsWith("a fine " + work + "/tmp/jmpirun-");
    assertThat(work.toFile().list()).containsExactly("tmp");
    assertThat(work.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aRankStartsWithItsPathFolderMemoryPolicyAndInput() throws IOException {
    Path probe =
        Files.writeString(
            home.resolve("probe"),
            "#!/bin/sh\necho $PPID $A1 $(cat) $(head -1 /proc/self/numa_maps | cut -d' ' -f2) $(pwd)\n");
    assertThat(probe.toFile().setExecutable(true)).isTrue();

    Result result =
        jmpirun(
                "-n",
                3,
                "-l",
                "-s",
                "0,2",
                "--path",
                home,
                "-membind",
                "interleave:0",
                "--set-cwd-to-session-dir",
                "--unset-env",
                "A*",
                "--report-pid",
                home.resolve("pid"),
                "probe")
            .env("A1", "withheld")
            .stdin("text")
            .run();

    String pid = Files.readString(home.resolve("pid")).strip();
    assertThat(result.succeeded().lines())
        .map(line -> line.replaceFirst("/.*/jmpirun-\\S+$", "JOB"))
        .containsExactlyInAnyOrder(
            "[0] " + pid + " text interleave:0 JOB",
            "[1] " + pid + " interleave:0 JOB",
            "[2] " + pid + " text interleave:0 JOB");
  }

  @Test
  void aPoolsWorkersRunOnHostsThatHaveNoRank() {
    Result result =
        Cluster.shared()
            .jmpirun(
                "--hosts",
                "head:1,a:3",
                "-n",
                1,
                "-usize",
                "INFINITE",
                MpiLibrary.MPICH_5.compile("spawn"),
                "self")
            .env("SPAWN_HOST", "a")
            .run();

    assertThat(result.succeeded().lines())
        .contains("child 2 of 3, program 1, 'other', in /usr on a", "3 children, sum 3");
  }

  private Result inHome(Command command, Case run) {
    if (run.file.startsWith("site/")) {
      command
          .env("OPAL_SYSCONFDIR", home.resolve("site"))
          .env("OMPI_MCA_orte_default_hostfile", "none");
    }
    return command
        .in(home)
        .env("HOME", home)
        .env("XDG_CACHE_HOME", Project.scratch().resolve("cache"))
        .env("A", "mine")
        .env("OMPI_ALLOW_RUN_AS_ROOT", 1)
        .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", 1)
        .env("I_MPI_ROOT", run.peer.home())
        .run();
  }

  private static List<String> timeless(String output) {
    return output
        .replaceAll("\\w{3} \\w{3} [ 0-9]{2} [0-9:]{8} [0-9]{4}", "CTIME")
        .replaceAll("[-0-9]{10} [0-9:]{8}", "DATE")
        .lines()
        .sorted()
        .toList();
  }
}
