package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.COUNT;
import static org.jmpirun.launcher.options.ValueType.INPUT_FILE;
import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.SIGNAL;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;

import java.nio.file.Path;
import org.jmpirun.launcher.posix.Signal;

/** The options that exist so that other launchers' job scripts run. */
public final class MpirunOptions {
  static final OptionGroup GROUP = new OptionGroup("From other launchers");

  public static final Option<Integer> MAX_HOSTS =
      GROUP.add("--max-vm-size N", COUNT, "Use only the first N hosts.");
  public static final Option<String> DEFAULT_SLOTS =
      GROUP.add(
          "--default-slots SLOTS",
          TEXT,
          "Slots of a host without a count: a number, cores, hwthreads, numas or sockets.");
  public static final Option<Boolean> REQUIRE_ALLOCATION =
      GROUP.add("--require-allocation", SWITCH, "Run only inside a scheduler's job.");
  public static final Option<String> CALLBACK_PORTS =
      GROUP
          .add(
              "--callback-ports LOW:HIGH",
              TEXT,
              "The ports on which a scheduler's agents may call this host.")
          .orVariable("I_MPI_PORT_RANGE", "MPIEXEC_PORT_RANGE", "MPIEXEC_PORTRANGE");
  public static final Option<String> HEAD_NAME =
      GROUP.add("--localhost NAME", TEXT, "The address on which they call it.");
  public static final Option<String> DIST_DEVICE =
      GROUP.add("--dist-device NAME", TEXT, "The network card of --map-by dist.");
  public static final Option<String> PROCESS_SET =
      GROUP
          .add("--pset NAME", TEXT, "Name this program's PMIx process set.")
          .perProgram()
          .notConfigurable();
  public static final Option<String> UNIVERSE_SIZE =
      GROUP
          .add(
              "--usize SIZE",
              TEXT,
              "MPI_UNIVERSE_SIZE: a number, system or infinite. Hosts without ranks stay for spawned ones.")
          .orVariable("MPIEXEC_UNIVERSE_SIZE");
  public static final Option<String> MEMORY_POLICY =
      GROUP
          .add(
              "--membind POLICY",
              TEXT,
              "NUMA nodes for memory: bind:0,1, interleave:0-3, local, firsttouch or none.")
          .orVariable("HYDRA_MEMBIND");
  public static final Option<String> MEMORY_KINDS =
      GROUP.add(
          "--memory-alloc-kinds KINDS",
          TEXT,
          "Ask the MPI library to support these kinds of memory.");

  public static final Option<String> UNSET =
      GROUP
          .add(
              "--unset-env --genvexcl NAMES",
              TEXT,
              "Keep these variables, such as A,LC_*, from the ranks.")
          .repeatable();
  public static final Option<String> PROGRAM_UNSET =
      GROUP
          .add("--envexcl NAMES", TEXT, "The same for this program alone.")
          .repeatable()
          .perProgram()
          .notConfigurable();
  public static final Option<String> PROGRAM_FORWARD =
      GROUP
          .add("--envlist NAMES", TEXT, "--forward-env for this program alone.")
          .perProgram()
          .notConfigurable();
  public static final Option<VariableAssignment> APPEND =
      GROUP
          .add(
              "--append-env NAME VALUE",
              VariableAssignment::appended,
              "Add to a variable's end, after a colon, or after the c of NAME[c].")
          .repeatable()
          .perProgram();
  public static final Option<VariableAssignment> PREPEND =
      GROUP
          .add("--prepend-env NAME VALUE", VariableAssignment::prepended, "The same at its start.")
          .repeatable()
          .perProgram();

  public static final Option<String> SEARCH_PATH =
      GROUP
          .add("--path --gpath DIRS", TEXT, "Look here first for the program.")
          .perProgram("--gpath");
  public static final Option<Boolean> PRELOAD_BINARY =
      GROUP.add("--preload-binary", SWITCH, "Send the program to the hosts that lack it.");
  public static final Option<String> PRELOAD_FILES =
      GROUP
          .add(
              "--preload-files LIST",
              TEXT,
              "Copy these files into the ranks' working folder for the job.")
          .repeatable();
  public static final Option<Boolean> IN_JOB_FOLDER =
      GROUP.add(
          "--set-cwd-to-session-dir",
          SWITCH,
          "Work in the job's folder, which is removed at the end.");
  public static final Option<Path> TEMPORARY_FOLDER =
      GROUP.add("--tmpdir DIR", PATH, "Where to make the job's folder. Default: TMPDIR.");
  public static final Option<Path> LOCAL_TEMPORARY_FOLDER =
      GROUP.add("--local-tmpdir DIR", PATH, "The same on this host alone.");
  public static final Option<Path> REMOTE_TEMPORARY_FOLDER =
      GROUP.add("--remote-tmpdir DIR", PATH, "The same on the other hosts.");

  public static final Option<String> EXEC_AGENT =
      GROUP.add("--exec-agent COMMAND", TEXT, "Run every rank under this command.");
  public static final Option<String> TOOLS =
      GROUP
          .add(
              "--gtool TOOLS",
              TEXT,
              "Run some ranks under a command, as in \"valgrind -q:0,4-5;strace:7\".")
          .orVariable("I_MPI_GTOOL")
          .answers("tools");
  public static final Option<Path> TOOL_FILE =
      GROUP
          .add("--gtoolfile FILE", INPUT_FILE, "The same, with one tool on each line.")
          .answers("tools");
  public static final Option<Boolean> INDEX_NAMES =
      GROUP.add("--index-argv-by-rank", SWITCH, "Add a dash and the rank to argv[0].");

  public static final Option<String> OUTPUT =
      GROUP
          .add(
              "--output LIST",
              TEXT,
              "tag, tag-detailed, tag-fullname, rank, timestamp, xml, merge, dir=DIR or file=NAME.")
          .repeatable();
  public static final Option<String> OUTPUT_FILENAME =
      GROUP.add(
          "--output-filename NAME", TEXT, "--output-tree, or under Open MPI 5 --output file=NAME.");
  public static final Option<Path> XML_FILE =
      GROUP.add("--xml-file FILE", PATH, "Write the ranks' output here, as XML.");
  public static final Option<String> REPORT_PID =
      GROUP.add(
          "--report-pid FILE", TEXT, "Write jmpirun's process id here; - is stdout and + stderr.");

  public static final Option<Boolean> IGNORE_EXIT_CODES =
      GROUP.add("--ignore-exit-codes", SWITCH, "A rank's exit code is no failure.");
  public static final Option<Boolean> OPTIONAL_FINALIZE =
      GROUP.add("--optional-finalize", SWITCH, "A rank may exit without MPI_Finalize.");
  public static final Option<Signal> TIMEOUT_SIGNAL =
      GROUP
          .add(
              "--timeout-signal SIGNAL", SIGNAL, "What ranks get at the time limit. Default: TERM.")
          .orVariable("I_MPI_JOB_TIMEOUT_SIGNAL", "MPIEXEC_TIMEOUT_SIGNAL");
  public static final Option<Signal> ABORT_SIGNAL =
      GROUP
          .add("--abort-signal SIGNAL", SIGNAL, "What they get after a failure. Default: TERM.")
          .orVariable("I_MPI_JOB_ABORT_SIGNAL");
  public static final Option<Boolean> NO_SIGNAL_FORWARDING =
      GROUP.add(
          "--no-signal-forwarding", SWITCH, "Keep SIGUSR1, SIGTSTP and their like from the ranks.");

  private MpirunOptions() {}
}
