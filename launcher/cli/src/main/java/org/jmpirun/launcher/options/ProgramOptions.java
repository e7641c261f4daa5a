package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.INPUT_FILE;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;
import static org.jmpirun.launcher.options.ValueType.TIME;
import static org.jmpirun.launcher.options.ValueType.VARIABLE;

import java.nio.file.Path;
import java.time.Duration;

/** The options about the programs, their time limits and what follows a failure. */
public final class ProgramOptions {
  public static final OptionGroup GROUP = new OptionGroup("Program");
  public static final Option<String> CLASS_PATH =
      GROUP
          .add(
              "--class-path --classpath --cp PATH",
              TEXT,
              "Run the main class that follows from this class path.")
          .perProgram()
          .notConfigurable();
  public static final Option<Path> PROGRAM_FILE =
      GROUP
          .add(
              "--app --configfile FILE",
              INPUT_FILE,
              "Read the programs from this file: options, a program and its arguments on each line.")
          .notConfigurable();
  public static final Option<String> WORKING_FOLDER =
      GROUP
          .add("--wdir --gwdir DIR", TEXT, "The ranks' working folder. Default: the current one.")
          .perProgram("--gwdir");
  public static final Option<VariableAssignment> PROGRAM_VARIABLE =
      GROUP
          .add("--env NAME=VALUE", VARIABLE, "Set a variable for this program alone.")
          .repeatable()
          .perProgram()
          .twoWordsAfter("--env")
          .notConfigurable();
  public static final Option<Duration> TIME_LIMIT =
      GROUP
          .add(
              "--timeout TIME",
              TIME,
              "End the job after this long, such as 90s or 2h, and show the ranks' stacks.")
          .orVariable("I_MPI_JOB_TIMEOUT", "I_MPI_MPIEXEC_TIMEOUT", "MPIEXEC_TIMEOUT")
          .unlessItIs("0", "-1");
  public static final Option<Duration> HANG_TIMEOUT =
      GROUP.add(
          "--hang-timeout TIME",
          TIME,
          "End the job once every rank has stood in one MPI call for this long, and say who waits for whom.");
  public static final Option<Duration> KILL_GRACE =
      GROUP.add(
          "--kill-grace TIME", TIME, "From SIGTERM to SIGKILL, when ranks are ended. Default: 3s.");
  public static final Option<Boolean> KEEP_GOING =
      GROUP
          .add("--keep-going", SWITCH, "Let the other ranks go on after one has failed.")
          .orVariable("I_MPI_FAULT_CONTINUE");
  public static final Option<Integer> MAX_RESTARTS =
      GROUP.add(
          "--max-restarts N",
          ValueType.between(0, Integer.MAX_VALUE),
          "After a failed rank or a lost host, start all ranks again, up to this many times.");
  public static final Option<Boolean> WITH_ULFM =
      GROUP.add(
          "--with-ft ulfm",
          UlfmParameters::isOn,
          "With ulfm, tell the other ranks of a failed one and let them go on. It needs Open MPI 5.");

  private ProgramOptions() {}
}
