package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.hosts.ThisHost;

/** What a scheduler tells a job: variables, and the files that they name. */
public record JobEnvironment(Map<String, String> variables, ThisHost thisHost) {
  /** Empty if it is unset. */
  String value(String variable) {
    return variables.getOrDefault(variable, "");
  }

  boolean isSet(String variable) {
    return !value(variable).isBlank();
  }

  SchedulerFile file(String variable) {
    return SchedulerFile.read(variable, value(variable));
  }

  /** The allocation in the file that a variable names; empty if the variable is unset. */
  Optional<Allocation> allocationInFile(
      Scheduler scheduler, String variable, BiConsumer<SchedulerFile, HostTally> reader) {
    if (!isSet(variable)) {
      return Optional.empty();
    }
    SchedulerFile file = file(variable);
    HostTally tally = new HostTally(thisHost);
    reader.accept(file, tally);
    if (tally.hosts().isEmpty()) {
      throw Refusal.badInput(file.label() + " names no host. Unset the variable outside a job.");
    }
    return Optional.of(
        new Allocation(
            tally.hosts(), variable, Optional.of(scheduler), List.of(), OptionalInt.empty()));
  }
}
