package org.jmpirun.e2e.cluster;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;

/**
 * Real Slurm: its controller on the host head, and the nodes a, b and c. Each has two CPUs, and two
 * character devices that stand in for GPUs.
 */
final class SlurmCluster implements AutoCloseable {
  private static final String CONFIGURATION =
      """
      ClusterName=test
      SlurmctldHost=head
      AuthInfo=socket=FOLDER/munge.socket
      StateSaveLocation=FOLDER/state
      SlurmdSpoolDir=/run/slurmd
      SlurmctldPidFile=/run/slurmctld.pid
      SlurmdPidFile=/run/slurmd.pid
      SlurmctldLogFile=FOLDER/slurmctld.log
      SlurmdLogFile=FOLDER/slurmd-%h.log
      MailProg=/bin/true
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/affinity
      SelectType=select/cons_tres
      SelectTypeParameters=CR_CPU_Memory
      DefMemPerCPU=100
      GresTypes=gpu
      SchedulerParameters=batch_sched_delay=0,sched_interval=1,bf_interval=1
      SlurmdParameters=config_overrides
      ReturnToService=2
      NodeName=a,b,c CPUs=2 RealMemory=4000 Gres=gpu:2
      PartitionName=all Nodes=a,b,c Default=YES
      """;

  private final Cluster cluster;
  private final Path folder;

  SlurmCluster() throws IOException {
    assumeTrue(
        Files.exists(Path.of("/usr/sbin/slurmctld")) || System.getenv("CI") != null,
        "Slurm is not installed");
    cluster = Cluster.start("head", "a", "b", "c");
    folder = cluster.newFolder();
    Files.writeString(
        folder.resolve("slurm.conf"), CONFIGURATION.replace("FOLDER", folder.toString()));
    Files.writeString(folder.resolve("cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
    // Slurm sets CUDA_VISIBLE_DEVICES for devices only, not for plain files.
    command("head", "root", "sh", "-c", "mknod gpu0 c 1 3 && mknod gpu1 c 1 5").run().succeeded();
    Files.writeString(folder.resolve("gres.conf"), "Name=gpu File=" + folder + "/gpu[0-1]\n");
    startMunge();
    command("head", "root", "slurmctld").run().succeeded();
    List.of("a", "b", "c").forEach(node -> command(node, "root", "slurmd").run().succeeded());
    String waitForNodes = "until [ \"$(sinfo -ho %D%t)\" = 3idle ]; do sleep 0.2; done";
    command("head", "root", "sh", "-c", waitForNodes).run().succeeded();
    List.of("head", "a", "b", "c").forEach(name -> cluster.node(name).keepRunningProcesses());
  }

  Cluster cluster() {
    return cluster;
  }

  /** A command that can use Slurm, run on a host in a folder that all hosts share. */
  Command command(String host, String user, Object... words) {
    return cluster
        .node(host)
        .commandAs(user, words)
        .in(folder)
        .env("SLURM_CONF", folder.resolve("slurm.conf"));
  }

  /** One daemon serves all hosts, since they see its socket. */
  private void startMunge() {
    command("head", "root", "mungekey", "--keyfile=munge.key").run().succeeded();
    List<String> files =
        List.of("socket", "key-file", "pid-file", "log-file", "seed-file").stream()
            .map(option -> "--" + option + "=" + folder + "/munge." + option.replace("-file", ""))
            .toList();
    command("head", "root", "munged", "--force", files).run().succeeded();
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
