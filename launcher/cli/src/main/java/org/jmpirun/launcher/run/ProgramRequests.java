package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.LibraryOptions.API;
import static org.jmpirun.launcher.options.LibraryOptions.JVM_OPTION;
import static org.jmpirun.launcher.options.MpirunOptions.PRELOAD_BINARY;
import static org.jmpirun.launcher.options.MpirunOptions.PROGRAM_FORWARD;
import static org.jmpirun.launcher.options.MpirunOptions.PROGRAM_UNSET;
import static org.jmpirun.launcher.options.MpirunOptions.SEARCH_PATH;
import static org.jmpirun.launcher.options.MpirunOptions.UNSET;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS;
import static org.jmpirun.launcher.options.ProgramOptions.CLASS_PATH;
import static org.jmpirun.launcher.options.ProgramOptions.PROGRAM_VARIABLE;
import static org.jmpirun.launcher.options.ProgramOptions.WORKING_FOLDER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.options.Exports;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.EnvironmentForwarding;
import org.jmpirun.launcher.program.ProgramWords;

/** Reads the options of one of a job's programs. */
final class ProgramRequests {
  private ProgramRequests() {}

  /** The job's settings already hold the first program's options. */
  static ProgramWords read(Segment program, Settings job, boolean first) {
    if (program.operands().isEmpty()) {
      throw Refusal.badInput("name a program to run, as in: jmpirun -n 8 app.jar. See --help.");
    }
    Settings own = program.own();
    List<String> jvmOptions = new ArrayList<>(job.all(JVM_OPTION));
    Exports exports = new Exports(job.environment());
    if (!first) {
      jvmOptions.addAll(own.all(JVM_OPTION));
      exports.apply(
          program.options().stream()
              .filter(setting -> setting.scope() == Option.Scope.PROGRAM)
              .toList());
    }
    Map<String, String> environment = new TreeMap<>();
    List<String> unset = new ArrayList<>();
    // A file of flags may add to the first program's.
    Settings alone = first ? job : own;
    alone
        .get(PROGRAM_FORWARD)
        .ifPresent(
            choice -> {
              environment.putAll(
                  EnvironmentForwarding.select(choice, job.environment(), job.exported()));
              unset.addAll(EnvironmentForwarding.withheld(job.environment(), environment));
              // What the whole job gets is left to the planner, which may narrow it.
              environment.keySet().removeAll(Requests.forwarded(job).keySet());
            });
    Stream.concat(job.all(UNSET).stream(), alone.all(PROGRAM_UNSET).stream())
        .forEach(names -> unset.addAll(List.of(StringUtils.split(names, ", "))));
    environment.putAll(exports.exported());
    alone
        .all(PROGRAM_VARIABLE)
        .forEach(variable -> environment.putAll(variable.over(job.environment())));
    return new ProgramWords(
        program.operands(),
        alone.count(RANKS),
        own.get(CLASS_PATH),
        jvmOptions,
        job.get(API),
        own.get(WORKING_FOLDER).or(() -> commonFolder(job)),
        environment,
        unset,
        own.get(SEARCH_PATH).or(() -> job.get(SEARCH_PATH)).orElse(""),
        job.isOn(PRELOAD_BINARY));
  }

  /** As the MPI standard has it, the first program's {@code -wdir} is not the others'. */
  private static Optional<String> commonFolder(Settings job) {
    return job.inForce(WORKING_FOLDER).stream()
        .filter(set -> set.scope() == Option.Scope.JOB)
        .reduce((_, last) -> last)
        .map(WORKING_FOLDER.type()::read);
  }
}
