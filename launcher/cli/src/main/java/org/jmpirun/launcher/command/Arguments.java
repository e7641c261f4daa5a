package org.jmpirun.launcher.command;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option.Scope;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;

/**
 * A parsed command line.
 *
 * @param command the command or subcommand that it is for
 * @param segments at least one
 * @param notices about flags that are ignored
 */
public record Arguments(Command command, List<Segment> segments, List<String> notices) {
  /** The flags for the whole job, which include all before the first program. */
  public List<Setting> jobFlags() {
    List<Setting> flags = new ArrayList<>(segments.getFirst().options());
    for (Segment later : segments.subList(1, segments.size())) {
      later.options().stream().filter(setting -> setting.scope() == Scope.JOB).forEach(flags::add);
    }
    return flags;
  }

  /** Those of the flags that jmpirun takes too, to hand on to a job. */
  public List<Setting> launchFlags() {
    return jobFlags().stream().filter(flag -> LaunchOptions.ALL.contains(flag.option())).toList();
  }

  /** The values of the command's own options. */
  public Settings flags() {
    return Settings.ofFlags(jobFlags());
  }

  public List<String> operands() {
    return segments.getFirst().operands();
  }
}
