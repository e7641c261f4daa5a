package org.jmpirun.launcher.options;

import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.McaParameterFiles;

/** An MCA parameter's value from a flag, a variable or a file. */
record GivenParameter(String name, String value, Origin origin) {
  /** The value of {@code --mca}. */
  static GivenParameter of(Setting setting) {
    String[] pair = setting.text().split("[ \t]*[= \t][ \t]*", 2);
    if (pair.length < 2 || pair[0].isEmpty()) {
      throw setting.refusal("a parameter and its value");
    }
    Origin typed = setting.origin();
    String spelling = typed.spelling().equals(pair[0]) ? pair[0] : typed.spelling() + " " + pair[0];
    return new GivenParameter(pair[0], pair[1], new Origin(typed.kind(), spelling, typed.place()));
  }

  static GivenParameter of(McaParameter line) {
    String spelling = line.name().equals(McaParameterFiles.EXPORTS) ? "-x" : line.name();
    return new GivenParameter(
        line.name(), line.value(), Origin.typed(spelling, "in " + line.file()));
  }
}
