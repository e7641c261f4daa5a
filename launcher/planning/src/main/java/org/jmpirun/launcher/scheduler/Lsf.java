package org.jmpirun.launcher.scheduler;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ShellWords;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.topology.CpuLists;

/** IBM Spectrum LSF, whose {@code blaunch} starts the agents. */
final class Lsf implements Scheduler, TaskLauncher.WithCallback {
  private static final String RANK_FILE = "LSB_DJOB_RANKFILE";
  private static final String HOST_FILE = "LSB_DJOB_HOSTFILE";
  private static final String COUNTED_HOSTS = "LSB_MCPU_HOSTS";
  private static final String SLOT_HOSTS = "LSB_HOSTS";
  private static final String AFFINITY_FILE = "LSB_AFFINITY_HOSTFILE";

  /** Set on IBM's CSM systems, which have LSF's variables but start tasks their own way. */
  private static final String CSM_JOB = "CSM_ALLOCATION_ID";

  /** Best first: only the rank file has the order, and LSF drops LSB_HOSTS when it grows long. */
  private static final List<String> SOURCES =
      List.of(RANK_FILE, HOST_FILE, COUNTED_HOSTS, SLOT_HOSTS);

  @Override
  public List<String> names() {
    return List.of("lsf", "blaunch");
  }

  @Override
  public Optional<TaskLauncher> taskLauncher() {
    return Optional.of(this);
  }

  @Override
  public boolean isJob(Map<String, String> environment) {
    return environment.containsKey(COUNTED_HOSTS)
        || environment.containsKey(SLOT_HOSTS)
        || environment.containsKey(HOST_FILE)
        || environment.containsKey(RANK_FILE);
  }

  /** LSF numbers a mask for each task, as in CUDA_VISIBLE_DEVICES2. */
  @Override
  public boolean isHostSpecific(String variable) {
    return variable.equals("LSF_PM_TASKID")
        || variable.startsWith("LSB_BIND_")
        || variable.startsWith("CUDA_VISIBLE_DEVICES");
  }

  @Override
  public String taskCpusSource() {
    return "LSF's affinity file (" + AFFINITY_FILE + ")";
  }

  @Override
  public List<String> programs() {
    return List.of("blaunch");
  }

  @Override
  public boolean canStartTasks(Map<String, String> environment) {
    return environment.containsKey("LSB_JOBID");
  }

  @Override
  public Optional<String> programFolder(Map<String, String> environment) {
    return Optional.ofNullable(environment.get("LSF_BINDIR"));
  }

  @Override
  public boolean isDefault(String program, Map<String, String> environment) {
    return !environment.containsKey(CSM_JOB);
  }

  @Override
  public List<Call> calls(JobEnvironment job, String program, List<String> hosts, Agent command) {
    List<String> words = new ArrayList<>(List.of("-n", "-z", String.join(" ", hosts)));
    // blaunch joins the words and hands them to a shell.
    command.words(Optional.empty()).stream().map(ShellWords::quote).forEach(words::add);
    return List.of(new Call(hosts, words));
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    List<String> sources = SOURCES.stream().filter(job::isSet).toList();
    for (String source : sources) {
      HostTally tally = new HostTally(job.thisHost());
      List<Integer> rankOrder = List.of();
      switch (source) {
        case RANK_FILE -> rankOrder = addFile(job, source, tally);
        case HOST_FILE -> addFile(job, source, tally);
        default -> addVariable(job, source, tally);
      }
      if (!tally.hosts().isEmpty()) {
        return Optional.of(allocation(job, tally.hosts(), source, rankOrder));
      }
    }
    if (sources.isEmpty()) {
      return Optional.empty();
    }
    throw noHostsIn(job, sources.getFirst());
  }

  private static Refusal noHostsIn(JobEnvironment job, String source) {
    String cause =
        source.equals(COUNTED_HOSTS)
            ? HostListException.quote(job.value(source)) + " gives no host a slot"
            : "(" + job.value(source) + ") is unreadable or empty";
    return Refusal.badInput(
        "LSF gave no hosts: %s %s. Unset it outside an LSF job.".formatted(source, cause));
  }

  private static List<Integer> addFile(JobEnvironment job, String variable, HostTally tally) {
    return isReadable(job, variable) ? job.file(variable).addSlotPerLine(tally) : List.of();
  }

  /** The files may be readable on the job's first host only. */
  private static boolean isReadable(JobEnvironment job, String variable) {
    Path file = Path.of(job.value(variable));
    return job.isSet(variable) && Files.isReadable(file) && !Files.isDirectory(file);
  }

  private static void addVariable(JobEnvironment job, String variable, HostTally tally) {
    List<String> words = HostListSyntax.split(job.value(variable));
    boolean counted = variable.equals(COUNTED_HOSTS);
    try {
      for (int i = 0; i < words.size(); i += counted ? 2 : 1) {
        String count = counted ? SchedulerFile.second(words.subList(i, words.size())) : "1";
        tally.add(words.get(i), HostListSyntax.number(count, "slot count"));
      }
    } catch (HostListException e) {
      throw e.at(variable, "The accepted form is " + (counted ? "\"a 4 b 2\"" : "\"a a b\""));
    }
  }

  private Allocation allocation(
      JobEnvironment job, List<Host> listed, String source, List<Integer> rankOrder) {
    // On IBM's CSM systems the list starts with a launch node, which must not compute.
    boolean launchNode =
        job.isSet(CSM_JOB) && listed.size() > 1 && listed.getFirst().slots().orElseThrow() == 1;
    int skipped = launchNode ? 1 : 0;
    return new Allocation(
        withAffinity(job, listed.subList(skipped, listed.size())),
        source + (launchNode ? ", less the launch node " + listed.getFirst().name() : ""),
        Optional.of(this),
        rankOrder.stream().map(host -> host - skipped).filter(host -> host >= 0).toList(),
        OptionalInt.empty());
  }

  private static List<Host> withAffinity(JobEnvironment job, List<Host> hosts) {
    if (!isReadable(job, AFFINITY_FILE)) {
      return hosts;
    }
    HostIndex index = new HostIndex(hosts, job.thisHost());
    Map<Host, List<List<Integer>>> taskCpus = new HashMap<>();
    job.file(AFFINITY_FILE)
        .eachLine(
            "a host name and a task's CPUs, such as \"a 0,1\"",
            words -> {
              List<Integer> cpus = cpus(SchedulerFile.second(words));
              index
                  .find(words.getFirst())
                  .ifPresent(h -> taskCpus.computeIfAbsent(h, _ -> new ArrayList<>()).add(cpus));
            });
    return hosts.stream()
        .map(h -> new Host(h.name(), h.user(), h.slots(), taskCpus.getOrDefault(h, List.of())))
        .toList();
  }

  private static List<Integer> cpus(String list) {
    return CpuLists.parse(list)
        .orElseThrow(
            () -> new HostListException(HostListException.quote(list) + " is no list of CPUs"));
  }
}
