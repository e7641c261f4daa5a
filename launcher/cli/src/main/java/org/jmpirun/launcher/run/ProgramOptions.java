package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.LaunchOptions.API;
import static org.jmpirun.launcher.options.LaunchOptions.CLASS_PATH;
import static org.jmpirun.launcher.options.LaunchOptions.EXPORT;
import static org.jmpirun.launcher.options.LaunchOptions.JVM_OPTION;
import static org.jmpirun.launcher.options.LaunchOptions.PROGRAM_VARIABLE;
import static org.jmpirun.launcher.options.LaunchOptions.RANKS;
import static org.jmpirun.launcher.options.LaunchOptions.WORKING_FOLDER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.VariableAssignment;
import org.jmpirun.launcher.program.ProgramWords;

/** Reads the options of one of a job's programs. */
final class ProgramOptions {
  private ProgramOptions() {}

  /** The job's settings already hold the first program's options. */
  static ProgramWords read(Segment program, Settings job, boolean first) {
    if (program.operands().isEmpty()) {
      throw Refusal.badInput("name a program to run, as in: jmpirun -n 8 app.jar. See --help.");
    }
    Settings own = program.own();
    List<String> jvmOptions = new ArrayList<>(job.all(JVM_OPTION));
    List<VariableAssignment> assignments = new ArrayList<>();
    if (!first) {
      jvmOptions.addAll(own.all(JVM_OPTION));
      assignments.addAll(own.all(EXPORT));
    }
    assignments.addAll(own.all(PROGRAM_VARIABLE));
    Map<String, String> environment = new TreeMap<>();
    assignments.forEach(assignment -> assignment.applyTo(environment, job.environment()));
    return new ProgramWords(
        program.operands(),
        (first ? job : own).count(RANKS),
        own.get(CLASS_PATH),
        jvmOptions,
        job.get(API),
        own.get(WORKING_FOLDER).or(() -> job.get(WORKING_FOLDER)),
        environment);
  }
}
