package org.jmpirun.launcher.scheduler;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostNames;
import org.jmpirun.launcher.hosts.HostTally;

/** Flux, whose {@code flux exec} starts each agent as a child of that host's broker. */
final class Flux implements Scheduler, TaskLauncher.WithCallback {
  private static final String PROGRAM = "flux";
  private static final String BROKER_ADDRESS = "FLUX_URI";
  private static final String CURE = "Unset " + BROKER_ADDRESS + " outside a Flux job";

  private static final Set<String> PER_HOST =
      Set.of(BROKER_ADDRESS, "TMPDIR", "FLUX_JOB_TMPDIR", "FLUX_TASK_RANK", "FLUX_TASK_LOCAL_ID");

  /**
   * A task of flux exec has the caller's variables. Only its parent knows the host's own GPUs,
   * network credentials and temporary folders, whose names may hold blanks.
   */
  private static final String WITH_BROKERS_VARIABLES =
      "set -f; IFS=$(printf '\\n\\t'); exec env $(grep -szE '^(%s|%s\\w*|(FLUX_JOB_)?TMPDIR)='"
              .formatted(
                  String.join("|", HostVariables.DEVICE_MASKS), HostVariables.SLINGSHOT_PREFIX)
          + " /proc/$PPID/environ | tr '\\0' '\\n') \"$@\"";

  @Override
  public List<String> names() {
    return List.of(PROGRAM);
  }

  @Override
  public boolean isJob(Map<String, String> environment) {
    return environment.containsKey(BROKER_ADDRESS);
  }

  /** The hosts have no slot counts: an agent inherits its broker's cores, which are the job's. */
  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    if (!job.isSet(BROKER_ADDRESS)) {
      return Optional.empty();
    }
    // A container inside a job has its variables but may have no flux, and then uses one host.
    return SearchPath.of(job.variables(), Path.of("").toAbsolutePath())
        .find(PROGRAM)
        .map(flux -> allocation(job, hostList(job, flux.toString(), "-le")));
  }

  @Override
  public boolean isHostSpecific(String variable) {
    return PER_HOST.contains(variable);
  }

  @Override
  public Optional<TaskLauncher> taskLauncher() {
    return Optional.of(this);
  }

  @Override
  public List<String> programs() {
    return List.of(PROGRAM);
  }

  @Override
  public boolean canStartTasks(Map<String, String> environment) {
    return isJob(environment);
  }

  @Override
  public boolean needs(String variable) {
    return variable.equals(BROKER_ADDRESS);
  }

  /** A broker's rank is its place in the instance's list, which may hold more than a job's. */
  @Override
  public List<Call> calls(JobEnvironment job, String program, List<String> hosts, Agent command) {
    List<String> brokers =
        job.isSet("FLUX_JOB_ID")
            ? hostList(job, program, "-e", "instance")
            : hostList(job, program, "-le");
    Map<String, Integer> rankOf = new HashMap<>();
    for (int rank = 0; rank < brokers.size(); rank++) {
      rankOf.putIfAbsent(brokers.get(rank), rank);
    }
    String ranks =
        hosts.stream()
            .map(rankOf::get)
            .sorted()
            .map(String::valueOf)
            .collect(Collectors.joining(","));
    List<String> words =
        new ArrayList<>(
            List.of("exec", "-n", "-r", ranks, "/bin/sh", "-c", WITH_BROKERS_VARIABLES, "sh"));
    words.addAll(command.words(Optional.empty()));
    return List.of(new Call(hosts, words));
  }

  private Allocation allocation(JobEnvironment job, List<String> names) {
    HostTally tally = new HostTally(job.thisHost());
    try {
      // A host is listed once for each of its brokers.
      for (String name : new LinkedHashSet<>(names)) {
        tally.add(HostNames.single(name), Optional.empty(), OptionalInt.empty());
      }
    } catch (HostListException e) {
      throw e.at("flux hostlist", CURE);
    }
    if (names.isEmpty()) {
      throw Refusal.badInput("flux hostlist names no host. " + CURE + ".");
    }
    return new Allocation(
        tally.hosts(), "flux hostlist", Optional.of(this), List.of(), OptionalInt.empty());
  }

  private static List<String> hostList(JobEnvironment job, String flux, String... arguments) {
    List<String> command = new ArrayList<>(List.of(flux, "hostlist"));
    command.addAll(List.of(arguments));
    try {
      return HostListSyntax.split(SchedulerQuery.ask(command, job.variables()));
    } catch (IOException e) {
      throw Refusal.cannotLaunch(e.getMessage() + ". " + CURE + ".");
    }
  }
}
