package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.ASSUMPTIONS;
import static org.jmpirun.launcher.options.ValueType.COUNT;
import static org.jmpirun.launcher.options.ValueType.LEVEL;
import static org.jmpirun.launcher.options.ValueType.MCA_PARAMETER;
import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.RANK_SET;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;
import static org.jmpirun.launcher.options.ValueType.TIME;
import static org.jmpirun.launcher.options.ValueType.VARIABLE;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.plan.JavaApi;
import org.jmpirun.tuning.safety.Assumption;

/**
 * The table of jmpirun's options, some groups of which the other commands take too. Another
 * launcher's spelling of an option is a row of {@code compat.ForeignFlagTable} instead.
 */
public final class LaunchOptions {
  public static final OptionGroup CLUSTER = new OptionGroup("Hosts");
  public static final Option<String> HOSTS =
      CLUSTER
          .add(
              "--hosts LIST",
              TEXT,
              "Hosts, such as a,b:4 or node[01-16]. A bare name has a slot per core.")
          .orVariable("I_MPI_HYDRA_HOSTS_GROUP")
          .answers("hosts")
          .perProgram();
  public static final Option<String> SLOT_HOSTS =
      CLUSTER
          .add("-H --host LIST", TEXT, "Hosts, with one slot for each mention.")
          .answers("hosts")
          .perProgram()
          .knownByShortName();
  public static final Option<Path> HOST_FILE =
      CLUSTER
          .add(
              "-f --hostfile --machinefile FILE",
              PATH,
              "A file of hosts: host, host:4, host slots=4 or user@host on each line.")
          .orVariable("I_MPI_HYDRA_HOST_FILE", "HYDRA_HOST_FILE")
          .answers("hosts")
          .perProgram();
  public static final Option<Path> DEFAULT_HOST_FILE =
      CLUSTER.add(
          "--default-hostfile FILE",
          PATH,
          "The host file where neither an option nor a scheduler gives one.");
  public static final Option<String> ADD_HOST =
      CLUSTER
          .add("--add-host LIST", TEXT, "More hosts, or other slots for a host: a:4, a:+2 or a:-2.")
          .repeatable();
  public static final Option<Path> ADD_HOST_FILE =
      CLUSTER.add("--add-hostfile FILE", PATH, "More hosts, from a file.").repeatable();
  public static final Option<Boolean> NO_LOCAL =
      CLUSTER.add("--nolocal", SWITCH, "Run no rank on this host.");
  public static final Option<Boolean> HOST_ORDER =
      CLUSTER.add(
          "--order-nodes ORDER",
          ValueType.IS_DESCENDING,
          "Sort the hosts by their slots: ascending or descending.");
  public static final Option<String> BOOTSTRAP =
      CLUSTER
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
      CLUSTER.add("--ssh-config FILE", PATH, "An SSH configuration to use instead of your own.");
  public static final Option<String> SSH_COMMAND =
      CLUSTER
          .add("--ssh-command PROGRAM", TEXT, "The remote shell to run instead of ssh.")
          .orVariable("I_MPI_HYDRA_BOOTSTRAP_EXEC", "HYDRA_LAUNCHER_EXEC", "HYDRA_BOOTSTRAP_EXEC");
  public static final Option<String> SSH_ARGUMENTS =
      CLUSTER
          .add("--ssh-args WORDS", TEXT, "Arguments for the remote shell.")
          .orVariable(
              "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS",
              "HYDRA_LAUNCHER_EXTRA_ARGS",
              "HYDRA_LAUNCH_EXTRA_ARGS");
  public static final Option<String> INTERFACE =
      CLUSTER
          .add("--iface NAME|CIDR", TEXT, "The network to use. Default: one that all hosts share.")
          .orVariable("I_MPI_HYDRA_IFACE", "HYDRA_IFACE");
  public static final Option<String> PREFIX =
      CLUSTER.add("--prefix DIR", TEXT, "Where jmpirun is installed on the other hosts.");
  public static final Option<Duration> CONNECT_TIMEOUT =
      CLUSTER
          .add("--connect-timeout TIME", TIME, "Limit on reaching a host. Default: 8s.")
          .orVariable("I_MPI_JOB_STARTUP_TIMEOUT")
          .unlessItIs("0", "-1");
  public static final Option<Duration> HOST_TIMEOUT =
      CLUSTER.add("--host-timeout TIME", TIME, "Limit on a silent host. Default: 5m.");

  public static final OptionGroup PLACEMENT = new OptionGroup("Ranks and CPUs");
  public static final Option<Integer> RANKS =
      PLACEMENT
          .add("-n --np N", COUNT, "Ranks. Default: ranks per host times hosts, else every slot.")
          .perProgram()
          .knownByShortName();
  public static final Option<Integer> RANKS_PER_HOST =
      PLACEMENT
          .add("-N --ppn N", COUNT, "Ranks per host, dealt round the hosts.")
          .orVariable("I_MPI_PERHOST", "HYDRA_PPN")
          .unlessItIs("all", "allcores");
  public static final Option<String> MAP_BY =
      PLACEMENT
          .add(
              "--map-by POLICY",
              TEXT,
              "slot, node, socket, numa, core, seq or ppr:N:OBJECT, with an optional :PE=n.")
          .orVariable("HYDRA_MAPPING");
  public static final Option<String> RANK_BY =
      PLACEMENT.add(
          "--rank-by POLICY",
          TEXT,
          "Number the mapped ranks by slot, node, fill, span or an object.");
  public static final Option<Path> RANK_FILE =
      PLACEMENT.add(
          "--rankfile --rf FILE",
          PATH,
          "Each rank's host and cores, in lines such as: rank 0=a slot=0-3");
  public static final Option<Boolean> PHYSICAL_RANK_FILE =
      PLACEMENT.add(
          "--physical-rankfile", SWITCH, "The rank file's slots are the system's CPU numbers.");
  public static final Option<String> RANK_MAP =
      PLACEMENT.add(
          "--rankmap LIST",
          TEXT,
          "Each rank's host, by its place in the list of hosts, such as 1,1,0.");
  public static final Option<String> BIND_TO =
      PLACEMENT
          .add(
              "--bind-to OBJECT",
              TEXT,
              "core, numa, socket or none. Default: an even share of the cores.")
          .orVariable("HYDRA_BINDING");
  public static final Option<String> CPU_LIST =
      PLACEMENT.add(
          "--cpu-list --cpu-set LIST", TEXT, "Pin every rank to these cores, such as 0,2-3.");
  public static final Option<String> ALLOWED_CPUS =
      PLACEMENT.add("--allowed-cpus LIST", TEXT, "Lay the ranks out on these cores alone.");
  public static final Option<Integer> CPUS_PER_RANK =
      PLACEMENT.add("--cpus-per-rank N", COUNT, "Cores for each rank.");
  public static final Option<Boolean> HARDWARE_THREADS =
      PLACEMENT.add("--hardware-threads", SWITCH, "Count each hardware thread as a core.");
  public static final Option<Boolean> OVERSUBSCRIBE =
      PLACEMENT
          .add(
              "--oversubscribe",
              SWITCH,
              "Allow more ranks than a scheduler's allocation has slots.")
          .answers("oversubscribe");
  public static final Option<Boolean> NO_OVERSUBSCRIBE =
      PLACEMENT
          .add(
              "--nooversubscribe",
              SWITCH,
              "Refuse more ranks than slots, outside an allocation too.")
          .answers("oversubscribe");

  public static final OptionGroup LIBRARY = new OptionGroup("MPI library, environment and JVM");
  public static final Option<String> MPI =
      LIBRARY
          .add("--mpi NAME|DIR", TEXT, "The MPI library: openmpi, mpich, intel or its folder.")
          .orVariable("JMPIRUN_MPI");
  public static final Option<String> PROVIDER =
      LIBRARY
          .add(
              "--provider LIST",
              TEXT,
              "auto, mlx, psm2, psm3, verbs, tcp or native. A list is an order of preference.")
          .orVariable("I_MPI_OFI_PROVIDER", "FI_PROVIDER");
  public static final Option<VariableAssignment> MCA =
      LIBRARY.add("--mca KEY VALUE", MCA_PARAMETER, "Set an Open MPI parameter.").repeatable();
  public static final Option<VariableAssignment> EXPORT =
      LIBRARY
          .add(
              "-x --genv NAME[=VALUE]",
              VARIABLE,
              "Set or forward a variable. -genv NAME VALUE works too.")
          .repeatable()
          .perProgram("--genv")
          .twoWordsAfter("--genv")
          .knownByShortName()
          .configuredAs("export");
  public static final Option<String> FORWARD_ENVIRONMENT =
      LIBRARY
          .add(
              "--forward-env NAMES",
              TEXT,
              "Which variables reach other hosts: all (the default), none or a list.")
          .orVariable("HYDRA_ENV");
  public static final Option<String> JAVA =
      LIBRARY.add(
          "--java PATH", TEXT, "The ranks' java program or JDK folder. Default: jmpirun's own.");
  public static final Option<String> JVM_OPTION =
      LIBRARY
          .add(
              "-J OPTION",
              TEXT,
              "An option for the ranks' JVM, such as -J-Xmx2g. In it, %r is the rank.")
          .repeatable()
          .perProgram()
          .configuredAs("jvm-option");
  public static final Option<Path> BINDINGS =
      LIBRARY.add("--bindings JAR", PATH, "Run ranks on Open MPI's own mpi.jar.");
  public static final Option<JavaApi> API =
      LIBRARY.add(
          "--api NAME",
          setting ->
              switch (setting.text().strip().toLowerCase(Locale.ROOT)) {
                case "openmpi" -> JavaApi.OPENMPI;
                case "mpj" -> JavaApi.MPJ;
                default -> throw setting.refusal("openmpi or mpj");
              },
          "The Java API: openmpi, or mpj for MPJ Express's. Default: the one that the program uses.");

  public static final OptionGroup TUNING = new OptionGroup("Tuning");
  public static final Option<String> TUNING_FILE =
      TUNING
          .add("--tuning-bin FILE", TEXT, "Use this tuning file and no other.")
          .orVariable("I_MPI_TUNING_BIN")
          .answers("tuning");
  public static final Option<String> TUNING_FOLDER =
      TUNING
          .add("--tuning-dir DIR", TEXT, "Look here first for tuning files.")
          .orVariable("JMPIRUN_TUNING_PATH")
          .repeatable();
  public static final Option<String> PLATFORM =
      TUNING
          .add("--platform NAME", TEXT, "Assume this CPU, such as skx or icx.")
          .orVariable("I_MPI_PLATFORM");
  public static final Option<Boolean> NO_TUNING =
      TUNING.add("--no-tuning", SWITCH, "Keep the MPI library's defaults.").answers("tuning");

  public static final Option<Set<Assumption>> ASSUME =
      TUNING
          .add(
              "--assume LIST",
              ASSUMPTIONS,
              "Promise these of the program, so that the tuning rules that need them apply:"
                  + " commutative (every reduction is, and its data starts at the buffer's"
                  + " address), like-datatypes (all ranks give a collective the same count and"
                  + " datatype).")
          .orVariable("JMPIRUN_ASSUME")
          .repeatable();

  public static final OptionGroup GPUS = new OptionGroup("GPUs");
  public static final Option<Integer> GPUS_PER_RANK =
      GPUS.add("--gpus-per-rank N", COUNT, "Give each rank this many GPUs.").answers("gpus");
  public static final Option<Integer> RANKS_PER_GPU =
      GPUS.add("--ranks-per-gpu N", COUNT, "Let this many ranks share a GPU.").answers("gpus");
  public static final Option<Boolean> ISOLATE_GPUS =
      GPUS.add("--isolate-gpus", SWITCH, "Hide from each rank the GPUs that are not its own.");
  public static final Option<Path> KERNEL =
      GPUS.add(
              "--kernel PATH",
              PATH,
              "A .cl, .cu or .hip file, or a folder of variants, to compile for the ranks.")
          .repeatable();

  public static final OptionGroup PROGRAM = new OptionGroup("Program");
  public static final Option<String> CLASS_PATH =
      PROGRAM
          .add(
              "--class-path --classpath --cp PATH",
              TEXT,
              "Run the main class that follows from this class path.")
          .perProgram()
          .notConfigurable();
  public static final Option<Path> PROGRAM_FILE =
      PROGRAM
          .add(
              "--app --configfile FILE",
              PATH,
              "Read the programs from this file: options, a program and its arguments on each line.")
          .notConfigurable();
  public static final Option<String> WORKING_FOLDER =
      PROGRAM
          .add("--wdir --gwdir DIR", TEXT, "The ranks' working folder. Default: the current one.")
          .perProgram("--gwdir");
  public static final Option<VariableAssignment> PROGRAM_VARIABLE =
      PROGRAM
          .add("--env NAME=VALUE", VARIABLE, "Set a variable for this program alone.")
          .repeatable()
          .perProgram()
          .twoWordsAfter("--env")
          .notConfigurable();
  public static final Option<Duration> TIME_LIMIT =
      PROGRAM
          .add(
              "--timeout TIME",
              TIME,
              "End the job after this long, such as 90s or 2h, and show the ranks' stacks.")
          .orVariable("I_MPI_JOB_TIMEOUT", "I_MPI_MPIEXEC_TIMEOUT", "MPIEXEC_TIMEOUT")
          .unlessItIs("0", "-1");
  public static final Option<Duration> HANG_TIMEOUT =
      PROGRAM.add(
          "--hang-timeout TIME",
          TIME,
          "End the job once every rank has stood in one MPI call for this long, and say who waits for whom.");
  public static final Option<Duration> KILL_GRACE =
      PROGRAM.add(
          "--kill-grace TIME", TIME, "From SIGTERM to SIGKILL, when ranks are ended. Default: 3s.");
  public static final Option<Boolean> KEEP_GOING =
      PROGRAM
          .add("--keep-going", SWITCH, "Let the other ranks go on after one has failed.")
          .orVariable("I_MPI_FAULT_CONTINUE");

  public static final OptionGroup STREAMS = new OptionGroup("Input and output");
  public static final Option<Integer> MAX_RESTARTS =
      PROGRAM.add(
          "--max-restarts N",
          ValueType.between(0, Integer.MAX_VALUE),
          "After a failed rank or a lost host, start all ranks again, up to this many times.");
  public static final Option<Boolean> WITH_ULFM =
      PROGRAM.add(
          "--with-ft ulfm",
          UlfmParameters::isOn,
          "With ulfm, tell the other ranks of a failed one and let them go on. It needs Open MPI 5.");
  public static final Option<RankSet> STDIN =
      STREAMS.add(
          "--stdin RANKS",
          RANK_SET,
          "Who gets standard input: a list such as 1,4-6, all or none. Default: rank 0.");
  public static final Option<Boolean> LABEL =
      STREAMS
          .add("-l --label --prepend-rank", SWITCH, "Put the rank before each line.")
          .answers("label");
  public static final Option<String> LABEL_FORMAT =
      STREAMS
          .add(
              "--label-format PATTERN",
              TEXT,
              "Put this before each line: %r is the rank, %h the host, %s the stream.")
          .answers("label");
  public static final Option<Path> OUTPUT_FOLDER =
      STREAMS.add("--output-dir DIR", PATH, "Write each rank's output to files here.");
  public static final Option<String> OUTPUT_TREE =
      STREAMS.add(
          "--output-tree DIR[:nocopy]",
          TEXT,
          "Print the output and copy it to DIR/1/rank.N/stdout and stderr, as Open MPI does.");
  public static final Option<String> OUTPUT_PATTERN =
      STREAMS.add(
          "--output-pattern PATTERN",
          TEXT,
          "Write each rank's stdout to this file, with the codes of --label-format.");
  public static final Option<String> ERROR_PATTERN =
      STREAMS.add("--error-pattern PATTERN", TEXT, "Write each rank's stderr to this file.");

  public static final OptionGroup REPORT = new OptionGroup("Report");
  public static final Option<Integer> DEBUG =
      REPORT
          .add(
              "--debug LEVEL",
              LEVEL,
              "Print the start-up report, from 1 (the choices) to 10 (every reason).")
          .orVariable("I_MPI_DEBUG");
  public static final Option<Boolean> DRY_RUN =
      REPORT
          .add("--dry-run", SWITCH, "Survey, plan and print the whole report, but start no rank.")
          .notConfigurable();
  public static final Option<Boolean> JSON =
      REPORT.add("--json", SWITCH, "A dry run that prints the plan as JSON.").notConfigurable();
  public static final Option<Boolean> LIST_HOSTS =
      REPORT
          .add("--list-hosts", SWITCH, "Print each host and its slots, and contact none.")
          .notConfigurable();
  public static final Option<Boolean> SHOW_RANKS =
      REPORT.add("--show-ranks", SWITCH, "Print each rank's host and CPUs on stderr.");
  public static final Option<Boolean> SHOW_EXIT_CODES =
      REPORT.add("--show-exit-codes", SWITCH, "Print each rank's exit code at the end.");
  public static final Option<Boolean> PROFILE =
      REPORT.add("--profile", SWITCH, "At the end, print on stderr where the time went in MPI.");
  public static final Option<Path> PROFILE_JSON =
      REPORT.add("--profile-json FILE", PATH, "Save each rank's MPI calls, bytes and times.");
  public static final Option<Path> PROFILE_HTML =
      REPORT.add("--profile-html FILE", PATH, "Save the profile as one self-contained page.");

  public static final List<OptionGroup> GROUPS =
      List.of(
          CLUSTER, PLACEMENT, LIBRARY, TUNING, GPUS, PROGRAM, STREAMS, REPORT, MpirunOptions.GROUP);
  public static final List<Option<?>> ALL = OptionGroup.optionsOf(GROUPS);

  private LaunchOptions() {}
}
