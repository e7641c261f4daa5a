package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.LEVEL;
import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.SWITCH;

import java.nio.file.Path;

/** The options about what jmpirun tells of a job. */
public final class ReportOptions {
  public static final OptionGroup GROUP = new OptionGroup("Report");
  public static final Option<Integer> DEBUG =
      GROUP
          .add(
              "--debug LEVEL",
              LEVEL,
              "Print the start-up report, from 1 (the choices) to 10 (every reason).")
          .orVariable("I_MPI_DEBUG");
  public static final Option<Boolean> DRY_RUN =
      GROUP
          .add("--dry-run", SWITCH, "Survey, plan and print the whole report, but start no rank.")
          .notConfigurable();
  public static final Option<Boolean> JSON =
      GROUP.add("--json", SWITCH, "A dry run that prints the plan as JSON.").notConfigurable();
  public static final Option<Boolean> LIST_HOSTS =
      GROUP
          .add("--list-hosts", SWITCH, "Print each host and its slots, and contact none.")
          .notConfigurable();
  public static final Option<Boolean> SHOW_RANKS =
      GROUP.add("--show-ranks", SWITCH, "Print each rank's host and CPUs on stderr.");
  public static final Option<Boolean> SHOW_EXIT_CODES =
      GROUP.add("--show-exit-codes", SWITCH, "Print each rank's exit code at the end.");
  public static final Option<Boolean> PROFILE =
      GROUP.add("--profile", SWITCH, "At the end, print on stderr where the time went in MPI.");
  public static final Option<Path> PROFILE_JSON =
      GROUP.add("--profile-json FILE", PATH, "Save each rank's MPI calls, bytes and times.");
  public static final Option<Path> PROFILE_HTML =
      GROUP.add("--profile-html FILE", PATH, "Save the profile as one self-contained page.");

  private ReportOptions() {}
}
