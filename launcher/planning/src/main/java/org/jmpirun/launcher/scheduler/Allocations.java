package org.jmpirun.launcher.scheduler;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostEntry;
import org.jmpirun.launcher.hosts.HostFile;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.hosts.RelativeHosts;
import org.jmpirun.launcher.hosts.ThisHost;

/** Works out which hosts a job may use. It contacts none of them. */
public final class Allocations {
  private static final String LIST_FORMS =
      "Accepted forms, joined by commas: host, host:4, user@host, node[01-16]";

  private final Map<String, String> environment;
  private final ThisHost thisHost;

  public Allocations(Map<String, String> environment, ThisHost thisHost) {
    this.environment = environment;
    this.thisHost = thisHost;
  }

  /** The hosts that the user named, else the scheduler's, else this host alone. */
  public static Allocation resolve(HostOptions options, Map<String, String> environment) {
    return new Allocations(environment, ThisHost.find()).resolve(options);
  }

  /** What the scheduler granted, whatever the user named. */
  public static Optional<Allocation> granted(Map<String, String> environment) {
    return new Allocations(environment, ThisHost.find()).granted();
  }

  /** The output of {@code --list-hosts}. */
  public static List<String> listing(Allocation allocation) {
    return allocation.hosts().stream()
        .map(h -> h.name() + " " + (h.slots().isPresent() ? h.slots().getAsInt() : "-"))
        .toList();
  }

  public Allocation resolve(HostOptions options) {
    Optional<Allocation> granted = granted();
    RelativeHosts wider =
        new RelativeHosts(
            granted.map(Allocation::hosts).orElse(List.of()),
            granted.map(Allocation::source).orElse("a job outside a scheduler"),
            thisHost);
    return named(options, wider)
        .map(named -> granted.map(grant -> within(grant, named)).orElse(named))
        .or(() -> granted)
        .orElseGet(
            () ->
                new Allocation(
                    List.of(Host.named(thisHost.name())),
                    "this host",
                    Optional.empty(),
                    List.of(),
                    OptionalInt.empty()));
  }

  private Optional<Allocation> named(HostOptions options, RelativeHosts wider) {
    Optional<Allocation> file = options.hostFile().map(path -> fromFile(path, wider));
    if (options.hosts().isEmpty() && options.slotPerMention().isEmpty()) {
      return file;
    }
    String option = options.hosts().isEmpty() ? "-H" : "--hosts";
    HostTally tally = new HostTally(thisHost);
    addLists("--hosts", options.hosts(), OptionalInt.empty(), tally);
    addLists("-H", options.slotPerMention(), OptionalInt.of(1), tally);
    if (tally.hosts().isEmpty()) {
      throw Refusal.badInput(option + " names no host with a slot. " + LIST_FORMS);
    }
    Allocation listed = unscheduled(tally, option);
    return Optional.of(file.map(all -> within(all, listed)).orElse(listed));
  }

  private Allocation fromFile(Path file, RelativeHosts wider) {
    return unscheduled(HostFile.read(file, thisHost, wider), "host file " + file);
  }

  private static void addLists(
      String option, List<String> lists, OptionalInt bareSlots, HostTally tally) {
    try {
      for (String word : HostListSyntax.splitList(String.join(" ", lists))) {
        HostEntry.parse(word, bareSlots).addTo(tally);
      }
    } catch (HostListException e) {
      throw e.at(option, LIST_FORMS);
    }
  }

  /** The chosen hosts, with what the wider list knows of them and the choice leaves unsaid. */
  private Allocation within(Allocation wider, Allocation chosen) {
    HostIndex index = new HostIndex(wider.hosts(), thisHost);
    return new Allocation(
        chosen.hosts().stream().map(h -> completed(h, index.find(h.name()).orElse(h))).toList(),
        chosen.source() + ", within " + wider.source(),
        wider.scheduler(),
        List.of(),
        wider.cpusPerTask(),
        chosen.listOrder());
  }

  private static Host completed(Host chosen, Host known) {
    return new Host(
            chosen.name(),
            chosen.user().or(known::user),
            chosen.slots().isPresent() ? chosen.slots() : known.slots(),
            known.taskCpus())
        .withSettings(chosen.settings().or(known.settings()));
  }

  private Optional<Allocation> granted() {
    JobEnvironment job = new JobEnvironment(environment, thisHost);
    return Scheduler.all().stream()
        .flatMap(scheduler -> scheduler.allocation(job).stream())
        .findFirst();
  }

  private static Allocation unscheduled(HostTally list, String source) {
    return new Allocation(
        list.hosts(), source, Optional.empty(), List.of(), OptionalInt.empty(), list.slotOrder());
  }
}
