package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.INPUT_FILE;
import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;
import static org.jmpirun.launcher.options.ValueType.TIME;

import java.nio.file.Path;
import java.time.Duration;

/** The options about which hosts a job has, and how they are reached. */
public final class ClusterOptions {
  public static final OptionGroup GROUP = new OptionGroup("Hosts");
  public static final Option<String> HOSTS =
      GROUP
          .add(
              "--hosts LIST",
              TEXT,
              "Hosts, such as a,b:4 or node[01-16]. A bare name has a slot per core.")
          .orVariable("I_MPI_HYDRA_HOSTS_GROUP")
          .answers("hosts")
          .perProgram();
  public static final Option<String> SLOT_HOSTS =
      GROUP
          .add("-H --host LIST", TEXT, "Hosts, with one slot for each mention.")
          .answers("hosts")
          .perProgram()
          .knownByShortName();
  public static final Option<Path> HOST_FILE =
      GROUP
          .add(
              "-f --hostfile --machinefile FILE",
              INPUT_FILE,
              "A file of hosts: host, host:4, host slots=4 or user@host on each line.")
          .orVariable("I_MPI_HYDRA_HOST_FILE", "HYDRA_HOST_FILE")
          .answers("hosts")
          .perProgram();
  public static final Option<Path> DEFAULT_HOST_FILE =
      GROUP.add(
          "--default-hostfile FILE",
          INPUT_FILE,
          "The host file where neither an option nor a scheduler gives one.");
  public static final Option<String> ADD_HOST =
      GROUP
          .add("--add-host LIST", TEXT, "More hosts, or other slots for a host: a:4, a:+2 or a:-2.")
          .repeatable();
  public static final Option<Path> ADD_HOST_FILE =
      GROUP.add("--add-hostfile FILE", INPUT_FILE, "More hosts, from a file.").repeatable();
  public static final Option<Boolean> NO_LOCAL =
      GROUP.add("--nolocal", SWITCH, "Run no rank on this host.");
  public static final Option<Boolean> HOST_ORDER =
      GROUP.add(
          "--order-nodes ORDER",
          ValueType.IS_DESCENDING,
          "Sort the hosts by their slots: ascending or descending.");
  public static final Option<String> BOOTSTRAP =
      GROUP
          .add(
              "--bootstrap KIND",
              TEXT,
              "How to reach hosts: local, ssh, openssh, rsh, or a scheduler such as slurm. Default: from the environment.")
          .orVariable(
              "I_MPI_HYDRA_BOOTSTRAP",
              "HYDRA_LAUNCHER",
              "HYDRA_BOOTSTRAP",
              "I_MPI_HYDRA_RMK",
              "HYDRA_RMK");
  public static final Option<Path> SSH_CONFIG =
      GROUP.add("--ssh-config FILE", PATH, "An SSH configuration to use instead of your own.");
  public static final Option<String> SSH_COMMAND =
      GROUP
          .add("--ssh-command PROGRAM", TEXT, "The remote shell to run instead of ssh.")
          .orVariable("I_MPI_HYDRA_BOOTSTRAP_EXEC", "HYDRA_LAUNCHER_EXEC", "HYDRA_BOOTSTRAP_EXEC");
  public static final Option<String> SSH_ARGUMENTS =
      GROUP
          .add("--ssh-args WORDS", TEXT, "Arguments for the remote shell.")
          .orVariable(
              "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS",
              "HYDRA_LAUNCHER_EXTRA_ARGS",
              "HYDRA_LAUNCH_EXTRA_ARGS");
  public static final Option<String> INTERFACE =
      GROUP
          .add("--iface NAME|CIDR", TEXT, "The network to use. Default: one that all hosts share.")
          .orVariable("I_MPI_HYDRA_IFACE", "HYDRA_IFACE");
  public static final Option<String> PREFIX =
      GROUP.add("--prefix DIR", TEXT, "Where jmpirun is installed on the other hosts.");
  public static final Option<Duration> CONNECT_TIMEOUT =
      GROUP
          .add("--connect-timeout TIME", TIME, "Limit on reaching a host. Default: 8s.")
          .orVariable("I_MPI_JOB_STARTUP_TIMEOUT")
          .unlessItIs("0", "-1");
  public static final Option<Duration> HOST_TIMEOUT =
      GROUP.add("--host-timeout TIME", TIME, "Limit on a silent host. Default: 5m.");

  private ClusterOptions() {}
}
