package org.jmpirun.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.bootstrap.entry.Bootstraps;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;

/** Finds the hosts that the settings name, and reaches them. */
public final class JobHosts {
  private JobHosts() {}

  public static Allocation allocation(Settings settings) {
    HostOptions options =
        new HostOptions(
            settings.texts(Option.HOSTS),
            settings.texts(Option.SLOT_HOSTS),
            settings.text(Option.HOST_FILE).map(Path::of));
    return Allocations.resolve(options, settings.environment());
  }

  public static Bootstrap bootstrap(Settings settings, Allocation allocation) {
    BootstrapSettings choices =
        new BootstrapSettings(
            settings.text(Option.BOOTSTRAP).flatMap(BootstrapSettings.Kind::parse),
            settings.text(Option.SSH_CONFIG).map(Path::of),
            settings.text(Option.SSH_COMMAND),
            settings.text(Option.SSH_ARGUMENTS),
            settings.text(Option.PREFIX),
            settings.text(Option.JAVA),
            settings.text(Option.INTERFACE),
            settings
                .duration(Option.CONNECT_TIMEOUT)
                .or(() -> settings.duration(Option.HOST_TIMEOUT))
                .orElse(BootstrapSettings.DEFAULT_REACH_TIMEOUT));
    return Bootstraps.choose(choices, allocation, settings.environment());
  }

  /** Starts an agent on every host. Closing the cluster ends them. */
  public static Cluster connect(Settings settings, Allocation allocation, Bootstrap bootstrap) {
    return Cluster.start(
        allocation.hosts(),
        bootstrap,
        settings.duration(Option.HOST_TIMEOUT).orElse(Cluster.DEFAULT_HOST_TIMEOUT),
        settings.duration(Option.TIME_LIMIT));
  }

  /** Takes {@code -n 1 -H a x : -n 4 -H b,c y} too, where each program names its own hosts. */
  static Allocation allocation(Settings settings, List<TypedProgram> programs) {
    if (programs.stream().skip(1).allMatch(program -> ownHosts(program).isEmpty())) {
      return allocation(settings);
    }
    List<Host> hostOfRank = new ArrayList<>();
    for (TypedProgram program : programs) {
      hostOfRank.addAll(dealt(program, settings));
    }
    Map<String, List<Host>> ranksByName = new LinkedHashMap<>();
    hostOfRank.forEach(h -> ranksByName.computeIfAbsent(h.name(), _ -> new ArrayList<>()).add(h));
    Map<String, Integer> indexByName = new LinkedHashMap<>();
    List<Host> hosts = new ArrayList<>();
    ranksByName.forEach(
        (name, ranks) -> {
          indexByName.put(name, hosts.size());
          Host host = ranks.getFirst();
          hosts.add(new Host(name, host.user(), OptionalInt.of(ranks.size()), host.taskCpus()));
        });
    Allocation last = allocation(settings);
    return new Allocation(
        hosts,
        "each program's own hosts",
        last.scheduler(),
        hostOfRank.stream().map(host -> indexByName.get(host.name())).toList(),
        last.cpusPerTask());
  }

  /** A program's ranks in even blocks over its hosts. */
  private static List<Host> dealt(TypedProgram program, Settings settings) {
    int ranks = program.ranks().orElse(0);
    if (ranks == 0 || ranks > Limits.MAX_RANKS || ownHosts(program).isEmpty()) {
      throw Refusal.badInput(
          "a program after a colon names its own hosts, so each program needs its own hosts"
              + " and -n (at most "
              + Limits.MAX_RANKS
              + "). Or name all hosts once, before the first program.");
    }
    Setting own = ownHosts(program).orElseThrow();
    HostOptions options =
        own.option() == Option.HOST_FILE
            ? new HostOptions(List.of(), List.of(), Optional.of(Path.of(own.value())))
            : new HostOptions(List.of(), List.of(own.value()), Optional.empty());
    List<Host> hosts = Allocations.resolve(options, settings.environment()).hosts();
    return IntStream.range(0, ranks)
        .mapToObj(rank -> hosts.get((int) ((long) rank * hosts.size() / ranks)))
        .toList();
  }

  private static Optional<Setting> ownHosts(TypedProgram program) {
    return program
        .own(Option.SLOT_HOSTS)
        .or(() -> program.own(Option.HOSTS))
        .or(() -> program.own(Option.HOST_FILE));
  }
}
