package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.ClusterOptions.BOOTSTRAP;
import static org.jmpirun.launcher.options.ClusterOptions.CONNECT_TIMEOUT;
import static org.jmpirun.launcher.options.ClusterOptions.HOSTS;
import static org.jmpirun.launcher.options.ClusterOptions.HOST_FILE;
import static org.jmpirun.launcher.options.ClusterOptions.HOST_TIMEOUT;
import static org.jmpirun.launcher.options.ClusterOptions.PREFIX;
import static org.jmpirun.launcher.options.ClusterOptions.SLOT_HOSTS;
import static org.jmpirun.launcher.options.ClusterOptions.SSH_ARGUMENTS;
import static org.jmpirun.launcher.options.ClusterOptions.SSH_COMMAND;
import static org.jmpirun.launcher.options.ClusterOptions.SSH_CONFIG;
import static org.jmpirun.launcher.options.LibraryOptions.JAVA;
import static org.jmpirun.launcher.options.MpirunOptions.CALLBACK_PORTS;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS;
import static org.jmpirun.launcher.options.ProgramOptions.TIME_LIMIT;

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
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.scheduler.Allocation;

/** Finds the hosts that the settings name, and reaches them. */
public final class JobHosts {
  private JobHosts() {}

  public static Allocation allocation(Settings settings) {
    return HostListOptions.allocation(settings);
  }

  public static Bootstrap bootstrap(Settings settings, Allocation allocation) {
    BootstrapSettings choices =
        new BootstrapSettings(
            settings
                .setting(BOOTSTRAP)
                .filter(kind -> !namesOnlyTheScheduler(kind))
                .flatMap(kind -> BootstrapSettings.Kind.parse(kind.text())),
            settings.get(SSH_CONFIG),
            settings.get(SSH_COMMAND),
            settings.get(SSH_ARGUMENTS),
            settings.setting(SSH_ARGUMENTS).filter(JobHosts::isOpenMpisForSsh).isPresent(),
            settings.get(PREFIX),
            settings.get(JAVA),
            NamedAddresses.ofHead(settings, allocation),
            settings.get(CALLBACK_PORTS),
            settings
                .get(CONNECT_TIMEOUT)
                .or(() -> settings.get(HOST_TIMEOUT))
                .orElse(BootstrapSettings.DEFAULT_REACH_TIMEOUT));
    return Bootstraps.choose(choices, allocation, settings.environment());
  }

  /** Hydra's RMK says whose allocation to read. Its launcher need not be installed. */
  private static boolean namesOnlyTheScheduler(Setting bootstrap) {
    return bootstrap.origin().spelling().endsWith("_RMK");
  }

  /** Open MPI gives plm_rsh_args and plm_ssh_args to a remote shell alone. */
  private static boolean isOpenMpisForSsh(Setting arguments) {
    return arguments.origin().toString().contains("sh_args");
  }

  /** Starts an agent on every host. Closing the cluster ends them. */
  public static Cluster connect(Settings settings, Allocation allocation, Bootstrap bootstrap) {
    return Cluster.start(
        allocation.hosts(),
        bootstrap,
        settings.get(HOST_TIMEOUT).orElse(Cluster.DEFAULT_HOST_TIMEOUT),
        settings.get(TIME_LIMIT));
  }

  /** Takes {@code -n 1 -H a x : -n 4 -H b,c y} too, where each program names its own hosts. */
  static Allocation allocation(Settings settings, List<Segment> programs) {
    if (programs.stream().skip(1).allMatch(program -> ownHosts(program.own()).isEmpty())) {
      return allocation(settings);
    }
    List<Host> hostOfRank = new ArrayList<>();
    for (Segment program : programs) {
      hostOfRank.addAll(hostOfEachRank(program.own(), settings, hostOfRank));
    }
    Map<String, List<Host>> ranksByName = new LinkedHashMap<>();
    hostOfRank.forEach(h -> ranksByName.computeIfAbsent(h.name(), _ -> new ArrayList<>()).add(h));
    Map<String, Integer> indexByName = new LinkedHashMap<>();
    List<Host> hosts = new ArrayList<>();
    ranksByName.forEach(
        (name, ranks) -> {
          indexByName.put(name, hosts.size());
          Host host = ranks.getFirst();
          hosts.add(host.withSlots(OptionalInt.of(ranks.size())));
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
  private static List<Host> hostOfEachRank(Settings program, Settings settings, List<Host> inUse) {
    int ranks = program.get(RANKS).orElse(0);
    if (ranks == 0 || ranks > Limits.MAX_RANKS || ownHosts(program).isEmpty()) {
      throw Refusal.badInput(
          "a program after a colon names its own hosts, so each program needs its own hosts"
              + " and -n (at most "
              + Limits.MAX_RANKS
              + "). Or name all hosts once, before the first program.");
    }
    List<Host> hosts =
        HostListOptions.resolve(ownHosts(program).orElseThrow(), settings, inUse)
            .allocation()
            .hosts();
    return IntStream.range(0, ranks)
        .mapToObj(rank -> hosts.get((int) ((long) rank * hosts.size() / ranks)))
        .toList();
  }

  private static Optional<HostOptions> ownHosts(Settings program) {
    Optional<String> list = program.get(SLOT_HOSTS).or(() -> program.get(HOSTS));
    Optional<Path> file = program.get(HOST_FILE).filter(_ -> list.isEmpty());
    return Optional.of(new HostOptions(List.of(), list.stream().toList(), file))
        .filter(_ -> list.isPresent() || file.isPresent());
  }
}
