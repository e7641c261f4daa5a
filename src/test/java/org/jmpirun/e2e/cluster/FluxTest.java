package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Jobs under the stand-in for Flux, {@code resources/flux/flux}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FluxTest {
  private static final List<String> WHERE =
      List.of("--ppn", "1", "sh", "-c", "echo $(hostname) gpus=$CUDA_VISIBLE_DEVICES $FLUX_URI");

  private final Cluster cluster = Cluster.start("head", "a", "b");
  private final Path bin = cluster.newFolder();

  FluxTest() throws IOException {
    Files.createSymbolicLink(bin.resolve("flux"), Project.resource("flux/flux"));
    Files.createSymbolicLink(bin.resolve("cluster"), cluster.folder());
    Files.writeString(bin.resolve("instance"), "head b b a\n");
    Files.writeString(bin.resolve("f17"), "a\n");
  }

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @AfterAll
  void stopCluster() throws IOException {
    cluster.close();
  }

  @Test
  void eachHostOfTheInstanceGetsItsBrokersGpusEvenInsideSlurm() {
    assertThat(inside(WHERE).env("SLURM_JOB_NODELIST", "head").run().succeeded().lines())
        .containsExactlyInAnyOrder(
            "head gpus=0 local:///run/broker-0",
            "b gpus=1 local:///run/broker-1",
            "a gpus=3 local:///run/broker-3");
  }

  @Test
  @WholeRunOnly
  void theHeadsFoldersAndCredentialsStayThere() {
    String rank = "echo $TMPDIR,$SLINGSHOT_SVC_IDS,$FLUX_JOB_TMPDIR,$FLUX_TASK_RANK";
    Command command = inside(List.of("-H", "a", "sh", "-c", rank)).env("TMPDIR", "/tmp");
    command.env("SLINGSHOT_SVC_IDS", 0).env("FLUX_JOB_TMPDIR", "/tmp").env("FLUX_TASK_RANK", 0);
    assertThat(command.run().succeeded().lines()).containsExactly("/tmp/broker 3,3,,");
  }

  @Test
  @WholeRunOnly
  void aJobUsesOnlyItsOwnHosts() {
    assertThat(inside(WHERE).env("FLUX_JOB_ID", "f17").run().succeeded().lines())
        .containsExactly("a gpus=3 local:///run/broker-3");
  }

  @Test
  void anInstanceThatIsGoneIsNamed() {
    inside(WHERE)
        .env("FLUX_URI", "gone")
        .run()
        .refused(125, "hostlist -le failed", "cannot connect to gone", "Unset FLUX_URI");
  }

  private Command inside(List<String> arguments) {
    return cluster
        .jmpirun("--connect-timeout", "60s", arguments)
        .env("PATH", bin + ":" + System.getenv("PATH"))
        .env("FLUX_URI", "local:///run/broker-0")
        .env("CUDA_VISIBLE_DEVICES", 0);
  }
}
