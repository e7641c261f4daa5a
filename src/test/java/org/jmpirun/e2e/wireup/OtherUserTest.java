package org.jmpirun.e2e.wireup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.wireup.Worlds.assertOneWorld;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Alice's rank 1 waits before it starts its program, and Bob tries to take its place. */
class OtherUserTest {
  private static final String RANK =
      """
      if [ $JMPIRUN_RANK = 1 ]; then
        env | grep -E '^(PMI|OMPI_MCA_(schizo|pml|btl)=)' > "$1/draft" && mv "$1/draft" "$1/variables"
        until [ -e "$1/go" ]; do sleep 0.05; done
      fi
      exec "$0"
      """;
  private static final String PUBLIC_TEXT =
      "cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ /proc/net/unix; find /tmp /dev/shm";

  private final Cluster cluster = Cluster.shared();

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
  void aUserWithNoPasswdEntryAndNoHomeCanRunAJob(MpiLibrary library) {
    String nobody =
        "setpriv --reuid 54321 --regid 54321 --clear-groups env -u HOME -u USER -u LOGNAME";
    Result result =
        cluster
            .head()
            .command(
                List.of(nobody.split(" ", -1)),
                Project.bin("jmpirun"),
                "-n",
                2,
                library.compile("world"))
            .run();
    assertOneWorld(result, 'h', 'h');
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
  void anotherUserCanNeitherLearnTheSecretNorJoin(MpiLibrary library) throws IOException {
    Path world = library.compile("world");
    Path folder = cluster.newFolder();
    try (Running job =
        cluster.jmpirunAs("alice", "-n", 2, "sh", "-c", RANK, world, folder).start()) {
      job.until("rank 1 to wait", () -> Files.exists(folder.resolve("variables")));
      List<String> variables = Files.readAllLines(folder.resolve("variables"));
      String secret = secret(variables);

      assertThat(asBob("sh", "-c", PUBLIC_TEXT).out())
          .contains("/tmp/jmpirun-")
          .doesNotContain(secret);

      // A PMIx client may claim any user, so Bob claims Alice's, and lacks only the secret.
      List<String> guessed =
          variables.stream().map(entry -> entry.replace(secret, "0".repeat(32))).toList();
      Result intruder = asBob("env", guessed, claimingToBeAlice(), world);
      assertThat(intruder.code()).as("%s", intruder).isNotZero();
      // MPICH has one message for a connection that was reset, and one for a closed one.
      assertThat(intruder.err())
          .containsAnyOf("MPI_Init", "Error reading initack", "got unexpected input");
      assertThat(intruder.out()).doesNotContain("rank");

      Files.createFile(folder.resolve("go"));
      assertOneWorld(job.await(), 'h', 'h');
    }
  }

  /** Inside a user namespace a process has whatever id it likes; the kernel still knows better. */
  private List<String> claimingToBeAlice() {
    return List.of("unshare", "--map-user=alice", "--map-group=" + groupOfAlice());
  }

  private String groupOfAlice() {
    return asBob("id", "-g", "alice").succeeded().out().strip();
  }

  private Result asBob(Object... words) {
    return cluster.head().commandAs("bob", words).run();
  }

  private static String secret(List<String> variables) {
    Matcher name =
        Pattern.compile("PMIX_NAMESPACE=jmpirun-([0-9a-f]{32})@")
            .matcher(String.join("\n", variables));
    assertThat(name.find()).as("a secret in %s", variables).isTrue();
    return name.group(1);
  }
}
