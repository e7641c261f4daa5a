package org.jmpirun.launcher.hosts;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Allocation.Scheduler;
import org.jmpirun.launcher.placement.CpuLists;

/** Reads an LSF job's allocation. */
final class LsfHosts {
  private static final String RANK_FILE = "LSB_DJOB_RANKFILE";
  private static final String HOST_FILE = "LSB_DJOB_HOSTFILE";
  private static final String COUNTED_HOSTS = "LSB_MCPU_HOSTS";
  private static final String SLOT_HOSTS = "LSB_HOSTS";
  private static final String AFFINITY_FILE = "LSB_AFFINITY_HOSTFILE";

  /** Best first: only the rank file has the order, and LSF drops LSB_HOSTS when it grows long. */
  private static final List<String> SOURCES =
      List.of(RANK_FILE, HOST_FILE, COUNTED_HOSTS, SLOT_HOSTS);

  private final Map<String, String> environment;
  private final ThisHost thisHost;

  LsfHosts(Map<String, String> environment, ThisHost thisHost) {
    this.environment = environment;
    this.thisHost = thisHost;
  }

  Optional<Allocation> read() {
    List<String> sources = SOURCES.stream().filter(name -> !value(name).isBlank()).toList();
    for (String source : sources) {
      HostTally tally = new HostTally(thisHost);
      List<Integer> rankOrder = List.of();
      switch (source) {
        case RANK_FILE -> rankOrder = addFile(source, tally);
        case HOST_FILE -> addFile(source, tally);
        default -> addVariable(source, tally);
      }
      if (!tally.hosts().isEmpty()) {
        return Optional.of(allocation(tally.hosts(), source, rankOrder));
      }
    }
    if (sources.isEmpty()) {
      return Optional.empty();
    }
    throw noHostsIn(sources.getFirst());
  }

  private Refusal noHostsIn(String source) {
    String cause =
        source.equals(COUNTED_HOSTS)
            ? BadEntry.quote(value(source)) + " gives no host a slot"
            : "(" + value(source) + ") is unreadable or empty";
    return Refusal.badInput(
        "LSF gave no hosts: %s %s. Unset it outside an LSF job.".formatted(source, cause));
  }

  /** The files may be readable on the job's first host only. */
  private List<Integer> addFile(String variable, HostTally tally) {
    return Files.isReadable(Path.of(value(variable)))
        ? SchedulerFile.read(variable, value(variable)).addSlotPerLine(tally)
        : List.of();
  }

  private void addVariable(String variable, HostTally tally) {
    List<String> words = Words.split(value(variable));
    boolean counted = variable.equals(COUNTED_HOSTS);
    try {
      for (int i = 0; i < words.size(); i += counted ? 2 : 1) {
        String count = counted ? SchedulerFile.second(words.subList(i, words.size())) : "1";
        tally.add(words.get(i), Words.number(count, "slot count"));
      }
    } catch (BadEntry e) {
      throw e.at(variable, "The accepted form is " + (counted ? "\"a 4 b 2\"" : "\"a a b\""));
    }
  }

  private Allocation allocation(List<Host> listed, String source, List<Integer> rankOrder) {
    // On IBM's CSM systems the list starts with a launch node, which must not compute.
    boolean launchNode =
        !value("CSM_ALLOCATION_ID").isEmpty()
            && listed.size() > 1
            && listed.getFirst().slots().orElseThrow() == 1;
    int skipped = launchNode ? 1 : 0;
    return new Allocation(
        withAffinity(listed.subList(skipped, listed.size())),
        source + (launchNode ? ", less the launch node " + listed.getFirst().name() : ""),
        Optional.of(Scheduler.LSF),
        rankOrder.stream().map(host -> host - skipped).filter(host -> host >= 0).toList(),
        OptionalInt.empty());
  }

  private List<Host> withAffinity(List<Host> hosts) {
    if (value(AFFINITY_FILE).isEmpty()) {
      return hosts;
    }
    HostIndex index = new HostIndex(hosts, thisHost);
    Map<Host, List<List<Integer>>> taskCpus = new HashMap<>();
    SchedulerFile.read(AFFINITY_FILE, value(AFFINITY_FILE))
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
        .orElseThrow(() -> new BadEntry(BadEntry.quote(list) + " is no list of CPUs"));
  }

  private String value(String variable) {
    return environment.getOrDefault(variable, "");
  }
}
