package org.jmpirun.launcher.options;

import java.util.List;
import java.util.Set;

/**
 * Our own options: their spellings, value, variables and help. The command lines, the configuration
 * files and the report's list of settings are all made from this table.
 */
public enum Option {
  HOSTS(
      Group.HOSTS,
      "--hosts",
      "LIST",
      "",
      "Hosts, such as a,b:4 or node[01-16]. A bare name has a slot per core."),
  SLOT_HOSTS(Group.HOSTS, "-H --host", "LIST", "", "Hosts, with one slot for each mention."),
  HOST_FILE(
      Group.HOSTS,
      "-f --hostfile --machinefile",
      "FILE",
      "I_MPI_HYDRA_HOST_FILE",
      "A file of hosts: host, host:4, host slots=4 or user@host on each line."),
  BOOTSTRAP(
      Group.HOSTS,
      "--bootstrap",
      "KIND",
      "I_MPI_HYDRA_BOOTSTRAP I_MPI_HYDRA_RMK",
      "How to reach hosts: local, ssh, openssh, lsf or slurm. Default: from the environment."),
  SSH_CONFIG(
      Group.HOSTS, "--ssh-config", "FILE", "", "An SSH configuration to use instead of your own."),
  SSH_COMMAND(
      Group.HOSTS,
      "--ssh-command",
      "PROGRAM",
      "I_MPI_HYDRA_BOOTSTRAP_EXEC OMPI_MCA_plm_rsh_agent",
      "The remote shell to run instead of ssh."),
  SSH_ARGUMENTS(
      Group.HOSTS,
      "--ssh-args",
      "WORDS",
      "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS OMPI_MCA_plm_rsh_args",
      "Arguments for the remote shell."),
  INTERFACE(
      Group.HOSTS,
      "--iface",
      "NAME|CIDR",
      "I_MPI_HYDRA_IFACE",
      "The network to use. Default: one that all hosts share."),
  PREFIX(Group.HOSTS, "--prefix", "DIR", "", "Where jmpirun is installed on the other hosts."),
  CONNECT_TIMEOUT(
      Group.HOSTS, "--connect-timeout", "TIME", "", "Limit on reaching a host. Default: 8s."),
  HOST_TIMEOUT(Group.HOSTS, "--host-timeout", "TIME", "", "Limit on a silent host. Default: 30s."),
  RANKS(
      Group.PLACEMENT,
      "-n --np",
      "N",
      "",
      "Ranks. Default: ranks per host times hosts, else every slot."),
  RANKS_PER_HOST(
      Group.PLACEMENT, "-N --ppn", "N", "I_MPI_PERHOST", "Ranks per host, dealt round the hosts."),
  MAP_BY(
      Group.PLACEMENT,
      "--map-by",
      "POLICY",
      "",
      "slot, node, socket, numa, core or ppr:N:OBJECT, with an optional :PE=n."),
  BIND_TO(
      Group.PLACEMENT,
      "--bind-to",
      "OBJECT",
      "",
      "core, numa, socket or none. Default: an even share of the cores."),
  CPUS_PER_RANK(Group.PLACEMENT, "--cpus-per-rank", "N", "", "Cores for each rank."),
  HARDWARE_THREADS(
      Group.PLACEMENT, "--hardware-threads", "", "", "Count each hardware thread as a core."),
  OVERSUBSCRIBE(
      Group.PLACEMENT,
      "--oversubscribe",
      "",
      "",
      "Allow more ranks than a scheduler's allocation has slots."),
  MPI(
      Group.LIBRARY,
      "--mpi",
      "NAME|DIR",
      "JMPIRUN_MPI",
      "The MPI library: openmpi, mpich, intel or its folder."),
  PROVIDER(
      Group.LIBRARY,
      "--provider",
      "LIST",
      "I_MPI_OFI_PROVIDER FI_PROVIDER",
      "auto, mlx, psm2, psm3, verbs, tcp or native. A list is an order of preference."),
  MCA(Group.LIBRARY, "--mca", "KEY VALUE", "", "Set an Open MPI parameter."),
  EXPORT(
      Group.LIBRARY,
      "-x --genv",
      "NAME[=VALUE]",
      "",
      "Set or forward a variable. -genv NAME VALUE works too."),
  FORWARD_ENVIRONMENT(
      Group.LIBRARY,
      "--forward-env",
      "NAMES",
      "",
      "Which variables reach other hosts: all (the default), none or a list."),
  JAVA(
      Group.LIBRARY,
      "--java",
      "PATH",
      "",
      "The ranks' java program or JDK folder. Default: jmpirun's own."),
  JVM_OPTION(Group.LIBRARY, "-J", "OPTION", "", "An option for the ranks' JVM, such as -J-Xmx2g."),
  BINDINGS(Group.LIBRARY, "--bindings", "JAR", "", "Run ranks on Open MPI's own mpi.jar."),
  TUNING_FILE(
      Group.TUNING,
      "--tuning-bin",
      "FILE",
      "I_MPI_TUNING_BIN",
      "Use this tuning file and no other."),
  TUNING_FOLDER(
      Group.TUNING,
      "--tuning-dir",
      "DIR",
      "JMPIRUN_TUNING_PATH",
      "Look here first for tuning files."),
  PLATFORM(
      Group.TUNING, "--platform", "NAME", "I_MPI_PLATFORM", "Assume this CPU, such as skx or icx."),
  NO_TUNING(Group.TUNING, "--no-tuning", "", "", "Keep the MPI library's defaults."),
  GPUS_PER_RANK(Group.GPUS, "--gpus-per-rank", "N", "", "Give each rank this many GPUs."),
  RANKS_PER_GPU(Group.GPUS, "--ranks-per-gpu", "N", "", "Let this many ranks share a GPU."),
  ISOLATE_GPUS(
      Group.GPUS, "--isolate-gpus", "", "", "Hide from each rank the GPUs that are not its own."),
  KERNEL(
      Group.GPUS,
      "--kernel",
      "PATH",
      "",
      "A .cl, .cu or .hip file, or a folder of variants, to compile for the ranks."),
  CLASS_PATH(
      Group.PROGRAM,
      "--class-path --classpath --cp",
      "PATH",
      "",
      "Run the main class that follows from this class path."),
  WORKING_FOLDER(
      Group.PROGRAM, "--wdir", "DIR", "", "The ranks' working folder. Default: the current one."),
  PROGRAM_VARIABLE(
      Group.PROGRAM, "--env", "NAME=VALUE", "", "Set a variable for this program alone."),
  TIME_LIMIT(
      Group.PROGRAM,
      "--timeout",
      "TIME",
      "I_MPI_JOB_TIMEOUT",
      "End the job after this long, such as 90s or 2h, and show the Java ranks' stacks."),
  STDIN(Group.STREAMS, "--stdin", "RANK|all|none", "", "Who gets standard input. Default: rank 0."),
  LABEL(Group.STREAMS, "-l --label --prepend-rank", "", "", "Put the rank before each line."),
  LABEL_FORMAT(
      Group.STREAMS,
      "--label-format",
      "PATTERN",
      "",
      "Put this before each line: %r is the rank, %h the host, %s the stream."),
  OUTPUT_FOLDER(
      Group.STREAMS, "--output-dir", "DIR", "", "Write each rank's output to files here."),
  OUTPUT_TREE(
      Group.STREAMS,
      "--output-tree",
      "DIR[:nocopy]",
      "",
      "Print the output and copy it to DIR/1/rank.N/stdout and stderr, as Open MPI does."),
  OUTPUT_PATTERN(
      Group.STREAMS,
      "--output-pattern",
      "PATTERN",
      "",
      "Write each rank's stdout to this file, with the codes of --label-format."),
  ERROR_PATTERN(
      Group.STREAMS, "--error-pattern", "PATTERN", "", "Write each rank's stderr to this file."),
  DEBUG(
      Group.REPORT,
      "--debug",
      "LEVEL",
      "I_MPI_DEBUG",
      "Print the start-up report, from 1 (the choices) to 10 (every reason)."),
  DRY_RUN(
      Group.REPORT,
      "--dry-run",
      "",
      "",
      "Survey, plan and print the whole report, but start no rank."),
  JSON(Group.REPORT, "--json", "", "", "A dry run that prints the plan as JSON."),
  LIST_HOSTS(
      Group.REPORT, "--list-hosts", "", "", "Print each host and its slots, and contact none."),
  SHOW_RANKS(Group.REPORT, "--show-ranks", "", "", "Print each rank's host and CPUs on stderr."),
  SHOW_EXIT_CODES(
      Group.REPORT, "--show-exit-codes", "", "", "Print each rank's exit code at the end.");

  /** The headings of the help, and the sets of options that other commands borrow. */
  public enum Group {
    HOSTS("Hosts"),
    PLACEMENT("Ranks and CPUs"),
    LIBRARY("MPI library, environment and JVM"),
    TUNING("Tuning"),
    GPUS("GPUs"),
    PROGRAM("Program"),
    STREAMS("Input and output"),
    REPORT("Report");

    final String heading;

    Group(String heading) {
      this.heading = heading;
    }
  }

  final Group group;
  private final String valueLabel;
  private final String help;
  private final String names;
  private final String variables;

  Option(Group group, String names, String valueLabel, String variables, String help) {
    this.group = group;
    this.names = names;
    this.valueLabel = valueLabel;
    this.variables = variables;
    this.help = help;
  }

  public List<String> names() {
    return List.of(names.split(" "));
  }

  /** What the help calls its value; empty for a flag. */
  public String valueLabel() {
    return valueLabel;
  }

  public String help() {
    return help;
  }

  /** The variables that stand in for it, strongest first. */
  public List<String> variables() {
    return variables.isEmpty() ? List.of() : List.of(variables.split(" "));
  }

  /** Its name in a configuration file. */
  public String key() {
    return switch (this) {
      case JVM_OPTION -> "jvm-option";
      case EXPORT -> "export";
      default -> names.substring(names.indexOf("--") + 2).split(" ", 2)[0];
    };
  }

  /** The spelling that messages use. */
  public String flag() {
    return switch (this) {
      case RANKS, SLOT_HOSTS, EXPORT, JVM_OPTION -> names().getFirst();
      default -> "--" + key();
    };
  }

  /** How many words follow it. */
  int arity() {
    return this == MCA ? 2 : valueLabel.isEmpty() ? 0 : 1;
  }

  /** Whether values add up, instead of the last one standing. */
  boolean accumulates() {
    return switch (this) {
      case MCA, EXPORT, JVM_OPTION, KERNEL, PROGRAM_VARIABLE, TUNING_FOLDER -> true;
      default -> false;
    };
  }

  /** Whether it means anything as a standing default. */
  boolean isConfigurable() {
    return switch (this) {
      case CLASS_PATH, PROGRAM_VARIABLE, DRY_RUN, JSON, LIST_HOSTS -> false;
      default -> true;
    };
  }

  /** The options that answer the same question: any of them overrides all from weaker sources. */
  Set<Option> rivals() {
    return switch (this) {
      case HOSTS, SLOT_HOSTS, HOST_FILE -> Set.of(HOSTS, SLOT_HOSTS, HOST_FILE);
      case TUNING_FILE, NO_TUNING -> Set.of(TUNING_FILE, NO_TUNING);
      case GPUS_PER_RANK, RANKS_PER_GPU -> Set.of(GPUS_PER_RANK, RANKS_PER_GPU);
      case LABEL, LABEL_FORMAT -> Set.of(LABEL, LABEL_FORMAT);
      default -> Set.of(this);
    };
  }
}
