package org.jmpirun.e2e.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SavedHost;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;

@Alone
class JmpicheckTest {
  private final Cluster cluster = Cluster.shared();

  @Test
  void differencesComeFirstAndAlikeHostsAreGrouped() {
    Path cpuinfo = SavedHost.iceLake(cluster.newFolder()).root().resolve("proc/cpuinfo");
    try (var _ = cluster.node("b").replace("/proc/cpuinfo", cpuinfo)) {
      String out = jmpicheck("--hosts", "head,a,b").run().succeeded().out();
      assertThat(out)
          .startsWith("Differences between the hosts:\n  CPU            head, a: ")
          .containsSubsequence(
              "b: icx (",
              "The same on all 3 hosts",
              "eth0 10.77.0.0/24",
              "Providers      tcp\n",
              "Open MPI 4",
              "Other MPI      MPICH 4",
              "Java           25",
              "Locked memory",
              "would use tcp")
          .endsWith("No problem found.\n");
    }
  }

  @Test
  void aDifferentMpiLibraryIsAProblemInJsonToo() throws IOException {
    try (var _ =
        cluster
            .node("a")
            .replace(MpiLibrary.OPEN_MPI_4.sharedObject().toRealPath(), Path.of("/dev/null"))) {
      JsonObject json =
          JsonParser.parseString(jmpicheck("--hosts", "head,a", "--json").run().exited(1).out())
              .getAsJsonObject();
      assertThat(json.get("format").getAsInt()).isEqualTo(1);
      assertThat(json.getAsJsonArray("hosts").get(1).getAsJsonObject().get("mpi").getAsString())
          .startsWith("MPICH 4");
      assertThat(json.getAsJsonObject("differences").keySet())
          .contains("MPI")
          .doesNotContain("CPU");
      assertThat(json.getAsJsonArray("problems").get(0).getAsString())
          .contains("different MPI libraries", "a: MPICH 4");
    }
  }

  @Test
  void aProviderThatCannotBeUsedIsAProblem() {
    assertThat(jmpicheck("--hosts", "head,a", "--provider", "mlx").run().exited(1).out())
        .contains("1 problem:", "head, a: no InfiniBand port");
  }

  @Test
  void aHostThatCannotBeReachedIsAProblemAndTheOthersAreStillShown() {
    try (var _ = cluster.node("c").cut()) {
      Result result = jmpicheck("-hosts", "head,c,a", "-connect-timeout", "2s", "--fabric").run();
      assertThat(result.exited(1).out())
          .containsSubsequence(
              "The same on all 2 hosts (head, a)",
              "would use tcp",
              "No link was measured",
              "1 problem:\n- c: unreachable");
      assertThat(jmpicheck("--hosts", "c", "--connect-timeout", "1s").run().exited(1).out())
          .startsWith("1 problem:\n- c: unreachable");
    }
  }

  @Test
  @WholeRunOnly
  void fabricNamesTheHostBehindASlowLink() {
    try (var _ = cluster.node("b").slow("20mbit")) {
      Result result =
          jmpicheck("--hosts", "head,a,b", "--fabric", "--mca", "mpi_yield_when_idle", 1).run();
      assertThat(result.exited(1).out())
          .contains(
              "6 links in 3 rounds",
              "nominal rate is 10 Gbit/s",
              "host b is slow with every partner")
          .containsPattern("a to b: .* us, [12]?\\d\\.\\d Mbit/s");
    }
  }

  @Test
  void ranksThatShareOneCpuSaySo() {
    List<String> oneCpu = List.of("-x", "I_MPI_PIN_PROCESSOR_LIST=0");
    Result result = jmpicheck("--hosts", "head,a", "--fabric", "--json", oneCpu).run();
    // Two ranks that spin on one CPU each wait for half of the time.
    assertThat(
            JsonParser.parseString(result.out())
                .getAsJsonObject()
                .getAsJsonObject("cpuWait")
                .asMap())
        .containsOnlyKeys("head", "a")
        .allSatisfy((_, share) -> assertThat(share.getAsDouble()).isBetween(0.3, 1.0));
  }

  @Test
  void aProgramIsLookedUpOnEveryHostWithItsLibraries() {
    Path folder = cluster.newFolder();
    String build =
        """
        mkdir bin lib old
        echo 'void solve(void) {}' >solver.c
        echo 'void solve(void); int main(void) { solve(); }' >main.c
        for version in lib:NEW old:OLD; do
          echo "${version#*:} { solve; };" >versions
          gcc -shared -fPIC -Wl,--version-script=versions -o ${version%:*}/libsolver.so solver.c
        done
        gcc -o bin/app main.c -Llib -lsolver -Wl,-rpath,$PWD/lib
        """;
    Command.of("sh", "-ec", build).in(folder).run().succeeded();
    Path program = folder.resolve("bin/app");
    try (var _ = cluster.node("a").hide(folder.resolve("bin"));
        var _ = cluster.node("b").hide(folder.resolve("lib"));
        var _ = cluster.node("c").replace(folder.resolve("lib"), folder.resolve("old"))) {
      assertThat(jmpicheck("--hosts", "head,a,b,c", program).run().exited(1).out())
          .contains(program + " can start on 1 of 4 hosts", "3 problems:")
          .contains("- a: program \"" + program + "\" not found")
          .contains("- b: " + program + " needs libsolver.so, which was not found")
          .containsPattern("- c: .*libsolver.so: version `NEW' not found");
    }
    assertThat(jmpicheck(Project.APP_JAR).run().succeeded().out())
        .contains("can start on 1 of 1 host");
  }

  @Test
  void mistakesExitWithTwo() {
    jmpicheck("--fabric").run().refused(2, "--fabric needs two hosts");
    jmpicheck("--fabirc").run().refused(2, "--fabirc", "Did you mean --fabric?");
  }

  private Command jmpicheck(Object... options) {
    return cluster.head().command(Project.bin("jmpicheck"), List.of(options));
  }
}
