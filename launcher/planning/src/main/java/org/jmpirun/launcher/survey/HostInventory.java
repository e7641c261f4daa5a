package org.jmpirun.launcher.survey;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ProcessBuilders;
import org.jmpirun.base.TimedRun;
import org.jmpirun.providers.mpi.MpiFinder;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiLookup;

/**
 * What {@code jmpicheck} wants to know of a host, and a launch has no time for.
 *
 * @param mpiLibraries all that can be found, whichever the job would use
 * @param loadFailures why the dynamic linker would not start the programs, each with its cure
 */
public record HostInventory(List<MpiInstallation> mpiLibraries, List<String> loadFailures) {
  private static final Duration LDD_LIMIT = Duration.ofSeconds(20);
  private static final String MISSING = " => not found";

  static HostInventory take(
      SurveyRequest request,
      List<ProgramSurvey> programs,
      MpiLookup mpi,
      Map<String, String> environment) {
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      if (programs.get(i) instanceof ProgramSurvey.Found found) {
        Map<String, String> ofRanks = new HashMap<>(environment);
        mpi.installation().ifPresent(library -> ofRanks.putAll(library.variables()));
        ofRanks.putAll(request.programs().get(i).environment());
        found
            .innermost()
            .ifPresent(file -> failures.addAll(loadFailures(file, found.workingFolder(), ofRanks)));
      }
    }
    return new HostInventory(MpiFinder.all(environment), failures);
  }

  /** Unlike our own reading of ELF files, ldd checks the versions of symbols too. */
  private static List<String> loadFailures(
      String program, String folder, Map<String, String> environment) {
    ProcessBuilder ldd =
        ProcessBuilders.of(List.of("ldd", program), environment).directory(new File(folder));
    ldd.environment().put("LC_ALL", "C");
    try {
      TimedRun run = TimedRun.of(ldd, LDD_LIMIT);
      return (run.out() + run.err())
          .lines()
          .filter(line -> line.contains(" not found"))
          .map(line -> explain(program, line.strip()))
          .distinct()
          .toList();
    } catch (IOException e) {
      return List.of(
          "the libraries of "
              + program
              + " were not checked: "
              + IoFailures.reason(e)
              + ". Install ldd.");
    }
  }

  private static String explain(String program, String line) {
    return line.endsWith(MISSING)
        ? program
            + " needs "
            + StringUtils.substringBefore(line, MISSING)
            + ", which was not found. Install it there, or add its folder to LD_LIBRARY_PATH."
        : line
            + ". Build the program on that host, or load the newer library that it was built with.";
  }
}
