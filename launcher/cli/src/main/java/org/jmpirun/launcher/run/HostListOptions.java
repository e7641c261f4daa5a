package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.ClusterOptions.ADD_HOST;
import static org.jmpirun.launcher.options.ClusterOptions.ADD_HOST_FILE;
import static org.jmpirun.launcher.options.ClusterOptions.DEFAULT_HOST_FILE;
import static org.jmpirun.launcher.options.ClusterOptions.HOSTS;
import static org.jmpirun.launcher.options.ClusterOptions.HOST_FILE;
import static org.jmpirun.launcher.options.ClusterOptions.HOST_ORDER;
import static org.jmpirun.launcher.options.ClusterOptions.NO_LOCAL;
import static org.jmpirun.launcher.options.ClusterOptions.SLOT_HOSTS;
import static org.jmpirun.launcher.options.MpirunOptions.MAX_HOSTS;
import static org.jmpirun.launcher.options.MpirunOptions.REQUIRE_ALLOCATION;
import static org.jmpirun.launcher.options.PlacementOptions.MAP_BY;
import static org.jmpirun.launcher.options.PlacementOptions.RANK_FILE;
import static org.jmpirun.launcher.options.PlacementOptions.RANK_MAP;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostEntry;
import org.jmpirun.launcher.hosts.HostFile;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.hosts.HydraRankMap;
import org.jmpirun.launcher.hosts.ListedRank;
import org.jmpirun.launcher.hosts.RankFile;
import org.jmpirun.launcher.hosts.RelativeHosts;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.placement.HostListSpelling;
import org.jmpirun.launcher.placement.HostSelection;
import org.jmpirun.launcher.placement.MapBy;
import org.jmpirun.launcher.placement.OwnHost;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;

/** Reads the options that say which hosts a job has, and in what order. */
final class HostListOptions {
  private static final Pattern CHANGE = Pattern.compile("(.*:)([-+])([0-9]+)");

  private HostListOptions() {}

  static Allocation allocation(Settings settings) {
    if (settings.isOn(REQUIRE_ALLOCATION)
        && Allocations.granted(settings.environment()).isEmpty()) {
      throw Refusal.cannotLaunch(
          settings.setting(REQUIRE_ALLOCATION).orElseThrow().origin()
              + " allows only jobs that a scheduler started. Submit this one to it.");
    }
    Optional<Setting> rankList = rankList(settings);
    Optional<MapBy> mapBy = settings.get(MAP_BY).map(MapBy::parse);
    // In a sequence the host file's lines are ranks, and it is read as such.
    boolean fileIsSequence =
        isSequence(settings) && mapBy.flatMap(MapBy::file).isEmpty() && lists(settings).isEmpty();
    Optional<Path> file = settings.get(HOST_FILE).filter(_ -> !fileIsSequence);
    HostSelection hosts = withAdded(named(settings, file), settings);
    if (settings.isOn(NO_LOCAL)
        || mapBy.filter(policy -> policy.has(MapBy.Modifier.NOLOCAL)).isPresent()) {
      hosts = hosts.withoutThisHost();
    }
    hosts = settings.get(MAX_HOSTS).map(hosts::limitedTo).orElse(hosts);
    hosts = settings.get(HOST_ORDER).map(hosts::sortedBySlots).orElse(hosts);
    if (rankList.isPresent()) {
      boolean anyHost =
          file.isEmpty() && lists(settings).isEmpty() && hosts.allocation().scheduler().isEmpty();
      hosts =
          hosts.forRanks(ranks(rankList.get(), settings, hosts), describe(rankList.get()), anyHost);
    }
    return SlotOptions.counted(hosts.allocation(), settings);
  }

  /** The option that spells out each rank's host, as messages call it. */
  static Optional<String> rankListOption(Settings settings) {
    return rankList(settings).map(HostListOptions::describe);
  }

  /**
   * Empty where the order is a scheduler's, a list of ranks', or one that Open MPI has no word for.
   */
  static Optional<OwnHost> ownHost(Settings settings, Allocation allocation) {
    if (!settings.all(HOSTS).isEmpty()
        || settings.get(HOST_ORDER).isPresent()
        || allocation.scheduler().isPresent()
        || !allocation.rankOrder().isEmpty()) {
      return Optional.empty();
    }
    boolean byDefault = lists(settings).isEmpty() && settings.get(HOST_FILE).isEmpty();
    ThisHost here = ThisHost.find();
    return new HostIndex(allocation.hosts(), here)
        .find(here.name())
        // By name, since a record's generated equals takes 12 ms to link.
        .map(host -> allocation.hosts().stream().map(Host::name).toList().indexOf(host.name()))
        .map(index -> new OwnHost(index, byDefault));
  }

  static HostListSpelling spelling(Settings settings) {
    Optional<Setting> file =
        settings
            .setting(HOST_FILE)
            .or(() -> settings.setting(DEFAULT_HOST_FILE))
            .or(() -> settings.setting(ADD_HOST_FILE));
    if (file.isEmpty() || !settings.all(HOSTS).isEmpty()) {
      return HostListSpelling.HOSTS;
    }
    String typed = file.get().origin().spelling();
    if (typed.startsWith("-") && typed.contains("machine")) {
      return HostListSpelling.MACHINE_FILE;
    }
    // MPJ Express's -dev stands for a default file too, and shares the ranks evenly.
    return typed.toLowerCase(Locale.ROOT).contains("hostfile")
        ? HostListSpelling.HOST_FILE
        : HostListSpelling.HOSTS;
  }

  private static String describe(Setting setting) {
    return setting.origin().spelling() + " " + setting.text();
  }

  private static Optional<Setting> rankList(Settings settings) {
    Set<MapBy.HostOrder> listed = EnumSet.of(MapBy.HostOrder.SEQUENCE, MapBy.HostOrder.RANK_FILE);
    return settings
        .setting(RANK_FILE)
        .or(() -> settings.setting(RANK_MAP))
        .or(
            () ->
                settings
                    .setting(MAP_BY)
                    .filter(policy -> listed.contains(MapBy.parse(policy.text()).hostOrder())));
  }

  private static boolean isSequence(Settings settings) {
    return rankList(settings)
        .filter(
            list ->
                list.option() == MAP_BY
                    && MapBy.parse(list.text()).hostOrder() == MapBy.HostOrder.SEQUENCE)
        .isPresent();
  }

  private static List<ListedRank> ranks(Setting list, Settings settings, HostSelection hosts) {
    if (list.option() == RANK_FILE) {
      return RankFile.read(RANK_FILE.type().read(list));
    }
    if (list.option() == RANK_MAP) {
      return HydraRankMap.parse(list.text());
    }
    Optional<Path> file = MapBy.parse(list.text()).file().map(RawPaths::of);
    if (!isSequence(settings)) {
      return RankFile.read(
          file.orElseThrow(() -> list.refusal("a file, as in rankfile:FILE=path")));
    }
    return file.or(() -> settings.get(HOST_FILE).filter(_ -> lists(settings).isEmpty()))
        .map(path -> HostFile.sequence(path, hosts.relative()))
        .orElseGet(hosts::sequence);
  }

  private static List<String> lists(Settings settings) {
    return Stream.concat(settings.all(HOSTS).stream(), settings.all(SLOT_HOSTS).stream()).toList();
  }

  private static HostSelection named(Settings settings, Optional<Path> hostFile) {
    Optional<Path> file = hostFile.or(() -> defaultFile(settings));
    return resolve(
        new HostOptions(settings.all(HOSTS), settings.all(SLOT_HOSTS), file), settings, List.of());
  }

  /** A scheduler's allocation comes before it, and so does a list that doesn't pick from it. */
  private static Optional<Path> defaultFile(Settings settings) {
    return settings
        .get(DEFAULT_HOST_FILE)
        .filter(file -> !file.equals(Path.of("none")))
        .filter(_ -> lists(settings).stream().allMatch(list -> list.contains("+")))
        .filter(
            file ->
                Allocations.granted(settings.environment()).isEmpty() && HostFile.namesHosts(file));
  }

  /**
   * A list may name the hosts of the file or the scheduler by their places, as in {@code +n0}.
   *
   * @param inUse the hosts of the programs before this one
   */
  static HostSelection resolve(HostOptions options, Settings settings, List<Host> inUse) {
    List<String> mentions = options.slotPerMention();
    if (mentions.stream().anyMatch(list -> list.contains("+"))) {
      Optional<Path> file =
          options.hostFile().or(() -> settings.get(HOST_FILE)).or(() -> defaultFile(settings));
      RelativeHosts wider =
          resolve(new HostOptions(List.of(), List.of(), file), settings, inUse).relative();
      inUse.forEach(host -> wider.exclude(host.name()));
      mentions = mentions.stream().map(wider::inList).toList();
    }
    HostOptions named = new HostOptions(options.hosts(), mentions, options.hostFile());
    return new HostSelection(Allocations.resolve(named, settings.environment()), ThisHost.find());
  }

  private static HostSelection withAdded(HostSelection given, Settings settings) {
    HostSelection hosts = given;
    for (Path file : settings.all(ADD_HOST_FILE)) {
      hosts = hosts.with(HostFile.read(file, hosts.thisHost(), hosts.relative()).hosts(), 0);
    }
    for (Setting list : settings.inForce(ADD_HOST)) {
      HostTally plain = new HostTally(hosts.thisHost());
      try {
        for (String word : HostListSyntax.splitList(list.text())) {
          Matcher change = CHANGE.matcher(word);
          if (change.matches()) {
            HostTally changed = new HostTally(hosts.thisHost());
            HostEntry.parse(change.group(1) + change.group(3), OptionalInt.empty()).addTo(changed);
            hosts = hosts.with(changed.hosts(), change.group(2).equals("+") ? 1 : -1);
          } else {
            HostEntry.parse(word, OptionalInt.of(1)).addTo(plain);
          }
        }
      } catch (HostListException e) {
        throw e.at(
            list.origin().toString(),
            "Accepted forms, joined by commas: host, host:4, host:+2, host:-2");
      }
      hosts = hosts.with(plain.hosts(), 0);
    }
    return hosts;
  }
}
