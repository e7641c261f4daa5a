package org.jmpirun.launcher.scheduler;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostTally;

/** Sun Grid Engine and its descendants, whose {@code qrsh -inherit} starts the agents. */
final class GridEngine implements Scheduler, TaskLauncher.WithStreams {
  private static final String HOST_FILE = "PE_HOSTFILE";

  private static final Set<String> PER_HOST =
      Set.of(
          "ARC",
          "QUEUE",
          "TMP",
          "QRSH_PORT",
          "SGE_ARCH",
          "SGE_BINARY_PATH",
          "SGE_BINDING",
          "SGE_GPU",
          "SGE_JOB_SPOOL_DIR");

  @Override
  public List<String> names() {
    return List.of("sge", "qrsh");
  }

  @Override
  public boolean isJob(Map<String, String> environment) {
    return environment.containsKey(HOST_FILE);
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    return job.allocationInFile(this, HOST_FILE, GridEngine::addHosts);
  }

  /**
   * With {@code qsub -binding pe}, the fourth column has them. A host has a line for each queue.
   */
  @Override
  public Map<String, List<SocketCore>> grantedCores(JobEnvironment job) {
    Map<String, List<SocketCore>> cores = new HashMap<>();
    job.file(HOST_FILE)
        .eachLine(
            "a host name, its slot count, its queue, and cores such as 0,0:0,1 or UNDEFINED",
            words ->
                cores
                    .computeIfAbsent(
                        words.getFirst().toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
                    .addAll(words.size() > 3 ? cores(words.get(3)) : List.of()));
    return cores;
  }

  /** The column may instead hold UNDEFINED, {@code <NULL>} or a queue's range of processors. */
  private static List<SocketCore> cores(String column) {
    if (!column.contains(":") && !column.matches("\\d+,\\d+")) {
      return List.of();
    }
    List<SocketCore> cores = new ArrayList<>();
    for (String pair : column.split(":", -1)) {
      String[] numbers = pair.split(",", -1);
      if (numbers.length != 2) {
        throw new HostListException(HostListException.quote(pair) + " is not a socket and a core");
      }
      cores.add(
          new SocketCore(
              HostListSyntax.number(numbers[0], "socket number"),
              HostListSyntax.number(numbers[1], "core number")));
    }
    return cores;
  }

  /** SGE_HGR_gpu and its like hold the ids of the resources that were granted on a host. */
  @Override
  public boolean isHostSpecific(String variable) {
    return PER_HOST.contains(variable) || variable.startsWith("SGE_HGR_");
  }

  @Override
  public Optional<TaskLauncher> taskLauncher() {
    return Optional.of(this);
  }

  @Override
  public List<String> programs() {
    return List.of("qrsh");
  }

  @Override
  public boolean canStartTasks(Map<String, String> environment) {
    return isJob(environment) && environment.containsKey("JOB_ID");
  }

  @Override
  public Optional<String> programFolder(Map<String, String> environment) {
    return environment.containsKey("SGE_ROOT") && environment.containsKey("ARC")
        ? Optional.of(environment.get("SGE_ROOT") + "/bin/" + environment.get("ARC"))
        : Optional.empty();
  }

  /**
   * A parallel environment without control_slaves refuses qrsh, and expects its jobs to use SSH.
   */
  @Override
  public boolean isDefault(String program, Map<String, String> environment) {
    if (!environment.containsKey("PE")) {
      return true;
    }
    String qconf = Path.of(program).resolveSibling("qconf").toString();
    try {
      return SchedulerQuery.ask(List.of(qconf, "-sp", environment.get("PE")), environment)
          .lines()
          .noneMatch(line -> line.matches("control_slaves\\s+FALSE\\s*"));
    } catch (IOException hostMayNotAsk) {
      return true;
    }
  }

  /** With -V, the head's variables would replace those that describe the other host. */
  @Override
  public List<String> options() {
    return List.of("-inherit");
  }

  /** A line is {@code host slots queue processors}. */
  private static void addHosts(SchedulerFile file, HostTally tally) {
    file.eachLine(
        "a host name and its slot count",
        words ->
            tally.add(
                words.getFirst(),
                HostListSyntax.number(SchedulerFile.second(words), "slot count")));
  }
}
