package org.jmpirun.e2e.cluster;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What Kubeflow's MPI Operator gives its launcher, in namespaces: variables, a host file of long
 * names that resolve late, and a worker whose sshd starts later still. The launcher's own name
 * never resolves.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MpiOperatorTest {
  private static final String SSH_ARGUMENTS = "-o ConnectionAttempts=10";
  private static final String ANY_HOST_KEY =
      "StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\n";

  private final Cluster cluster = Cluster.start("launcher", "worker");
  private final Node worker = cluster.node("worker");

  @AfterAll
  void stopCluster() throws IOException {
    cluster.close();
  }

  static List<Arguments> launchers() {
    return Sample.of(
        List.of(
            arguments("OpenMPI", "ssh"), arguments("Intel", "openssh"), arguments("MPICH", "ssh")),
        1);
  }

  @ParameterizedTest
  @MethodSource("launchers")
  void theLauncherWaitsForItsWorker(String implementation, String client) throws IOException {
    Path folder = cluster.newFolder();
    Path names = Files.writeString(cluster.folder().resolve("hosts"), "127.0.0.1 localhost\n");
    String name = "job-worker-0.job.default.svc";
    Path hostFile = folder.resolve("hostfile");
    Files.writeString(hostFile, name + (implementation.equals("OpenMPI") ? " slots=2\n" : ":2\n"));
    Path sshConfig = Files.writeString(folder.resolve("ssh_config"), "Port 2222\n" + ANY_HOST_KEY);
    String rank = "echo $(hostname) role=$K_MPI_JOB_ROLE gpus=${NVIDIA_VISIBLE_DEVICES-own}";
    Command launcher =
        cluster
            .jmpirun("--bootstrap", client, "--ssh-config", sshConfig, "sh", "-c", rank)
            .env(variables(implementation, hostFile.toString()))
            .env(Map.of("K_MPI_JOB_ROLE", "launcher", "NVIDIA_VISIBLE_DEVICES", ""));
    String beforeLookUp = packetCounts(cluster.head());
    String beforeConnection = packetCounts(worker);

    try (Running job = launcher.start()) {
      job.until("a failed look-up", () -> !packetCounts(cluster.head()).equals(beforeLookUp));
      Files.writeString(names, worker.address() + " " + name + "\n", APPEND);
      job.until("a refused connection", () -> !packetCounts(worker).equals(beforeConnection));
      Path config = cluster.folder().resolve("sshd_config");
      try (var _ =
          worker.command("/usr/sbin/sshd", "-Dp2222", "-oPidFile=none", "-f", config).start()) {
        Result result = job.await().succeeded();

        assertThat(result.lines())
            .containsExactly("worker role= gpus=own", "worker role= gpus=own");
        assertThat(result.err()).isEmpty();
      }
    }
    cluster.assertNothingLeft();
  }

  /** Under runLauncherAsWorker, the launcher's pod is in the host file too. */
  @Test
  @WholeRunOnly
  void anMpiJobSpansTheLauncherAndAWorker() throws IOException {
    Path folder = cluster.newFolder();
    String domain = ".job.default.svc";
    Files.writeString(
        cluster.folder().resolve("hosts"),
        "127.0.0.1 localhost\n%s worker%s\n".formatted(worker.address(), domain));
    Path hostFile =
        Files.writeString(
            folder.resolve("hostfile"),
            "launcher" + domain + " slots=1\nworker" + domain + " slots=2\n");
    // The operator's key is of this kind, despite its name.
    Path key = folder.resolve("id_rsa");
    Command.of("ssh-keygen", "-qtecdsa", "-b521", "-mPEM", "-N", "", "-f", key).run().succeeded();
    Files.write(
        cluster.home("root").resolve(".ssh/authorized_keys"),
        Files.readAllBytes(folder.resolve("id_rsa.pub")),
        APPEND);
    Path sshConfig =
        Files.writeString(folder.resolve("ssh_config"), ANY_HOST_KEY + "IdentityFile " + key);

    Result result =
        cluster
            .jmpirun("--ssh-config", sshConfig, Example.WORDS)
            .env(variables("OpenMPI", hostFile.toString()))
            .env("K_MPI_JOB_ROLE", "launcher")
            .run();

    Example.assertSameAnswerAsOnOneHost(result, 3);
    assertThat(result.err()).doesNotContain("OMPI_MCA_");
  }

  private static Map<String, String> variables(String implementation, String hostFile) {
    return switch (implementation) {
      case "OpenMPI" ->
          Map.of(
              "OMPI_MCA_orte_default_hostfile",
              hostFile,
              "OMPI_MCA_plm_rsh_args",
              SSH_ARGUMENTS,
              "OMPI_MCA_orte_keep_fqdn_hostnames",
              "true",
              "OMPI_MCA_orte_set_default_slots",
              "2");
      case "Intel" ->
          Map.of(
              "I_MPI_HYDRA_HOST_FILE", hostFile,
              "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS", SSH_ARGUMENTS,
              "I_MPI_PERHOST", "2");
      default -> Map.of("HYDRA_HOST_FILE", hostFile, "HYDRA_LAUNCH_EXTRA_ARGS", SSH_ARGUMENTS);
    };
  }

  /** They change with any IPv4 packet that the host gets or tries to send. */
  private static String packetCounts(Node node) {
    return Command.of("cat", "/proc/" + node.pid() + "/net/snmp").run().succeeded().out();
  }
}
