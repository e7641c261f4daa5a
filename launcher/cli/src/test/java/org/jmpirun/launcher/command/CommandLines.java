package org.jmpirun.launcher.command;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.run.JmpirunCommand;

/** Parses command lines as the commands do. */
public final class CommandLines {
  private CommandLines() {}

  public static Arguments jmpirun(String line) {
    return parse(new JmpirunCommand(), line);
  }

  public static Arguments parse(Command command, String line) {
    return CommandParser.parse(command, line.isEmpty() ? List.of() : List.of(line.split(" +")));
  }

  /** Each setting as {@code flag=text}. */
  public static String text(List<Setting> settings) {
    return settings.stream().map(s -> s.option().flag() + "=" + s.text()).collect(joining(" "));
  }
}
