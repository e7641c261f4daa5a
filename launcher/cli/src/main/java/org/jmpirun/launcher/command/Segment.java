package org.jmpirun.launcher.command;

import java.util.List;
import org.jmpirun.launcher.options.Option.Scope;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;

/**
 * The part of a command line between two colons. Only jmpirun's may have more than one.
 *
 * @param operands for jmpirun, a program and its arguments
 */
public record Segment(List<Setting> options, List<String> operands) {
  /** The options that can be for one program alone. */
  public Settings own() {
    return Settings.ofFlags(options.stream().filter(s -> s.scope() == Scope.PROGRAM).toList());
  }
}
