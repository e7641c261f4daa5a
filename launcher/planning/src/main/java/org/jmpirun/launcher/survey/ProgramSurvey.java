package org.jmpirun.launcher.survey;

import java.util.Optional;

/** What a host found for a {@link ProgramQuery}. It matters only if the host runs that program. */
public sealed interface ProgramSurvey {
  /**
   * The program can start.
   *
   * @param executable the file behind the query's first word, if it has words and needs no copy
   * @param innermost the same, or the program that it runs if it is a known wrapper, or mpi4py's
   *     extension module if it is Python and uses that
   * @param jvm the JVM of its Java ranks
   * @param scriptJvm the JVM that it would find on the PATH, if it is a script that runs one
   */
  record Found(
      Optional<String> executable,
      Optional<String> innermost,
      String workingFolder,
      Jvm jvm,
      Optional<Jvm> scriptJvm)
      implements ProgramSurvey {}

  /** The program can't start here. */
  record Unusable(int exitCode, String reason) implements ProgramSurvey {}
}
