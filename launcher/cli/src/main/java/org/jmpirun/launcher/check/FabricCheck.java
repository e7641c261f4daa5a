package org.jmpirun.launcher.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS_PER_HOST;
import static org.jmpirun.launcher.options.ProgramOptions.CLASS_PATH;
import static org.jmpirun.launcher.options.ProgramOptions.TIME_LIMIT;
import static org.jmpirun.launcher.options.StreamOptions.STDIN;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.run.Launch;
import org.jmpirun.providers.fabric.LinkRates;
import org.jmpirun.ranktools.links.LinkTimer;
import org.jmpirun.ranktools.links.Rounds;

/** Measures the links between hosts, over the provider that a job would use. */
final class FabricCheck {
  private static final int LINKS_LISTED = 24;

  /** Fifteen rounds take a few seconds, so a job that lasts this long has a dead link. */
  private static final String DEAD_LINK_LIMIT = "5m";

  private FabricCheck() {}

  static CheckResult run(SurveyedHosts hosts) {
    if (hosts.absence().isPresent()) {
      return new CheckResult(
          List.of("No link was measured: that takes every host."), new JsonObject(), List.of());
    }
    int count = hosts.names().size();
    if (count < 2) {
      throw Refusal.badInput("--fabric needs two hosts or more. Name them with --hosts or -f.");
    }
    int nominal = hosts.choice().megabits();
    String output = measure(hosts);
    List<MeasuredLink> links =
        marked(output, LinkTimer.MARK)
            .map(line -> MeasuredLink.parse(line, hosts.names()))
            .sorted(Comparator.comparingDouble(MeasuredLink::megabitsPerSecond))
            .toList();
    Map<String, Double> cpuWait = new TreeMap<>();
    marked(output, LinkTimer.WAIT_MARK)
        .map(line -> line.split(" ", 2))
        .forEach(
            words ->
                cpuWait.put(
                    hosts.names().get(Integer.parseInt(words[0])), Double.valueOf(words[1])));
    JsonObject json = new JsonObject();
    json.addProperty("nominalMegabitsPerSecond", nominal);
    json.add("links", new Gson().toJsonTree(links));
    json.add("cpuWait", new Gson().toJsonTree(cpuWait));
    return new CheckResult(
        lines(links, count, nominal), json, new SlowLinks(links, cpuWait).problems(nominal));
  }

  /** Returns what the ranks printed. */
  private static String measure(SurveyedHosts hosts) {
    List<Setting> flags = new ArrayList<>(hosts.options());
    flags.add(Setting.of(RANKS, String.valueOf(hosts.names().size())));
    flags.add(Setting.of(RANKS_PER_HOST, "1"));
    flags.add(Setting.of(TIME_LIMIT, DEAD_LINK_LIMIT));
    flags.add(Setting.of(STDIN, "none"));
    String jar = Installation.current().rankToolsJar().toString();
    Segment timer =
        new Segment(List.of(Setting.of(CLASS_PATH, jar)), List.of(LinkTimer.class.getName()));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Launch launch =
        Launch.prepare(Settings.read(flags), List.of(timer), new LaunchTimings(), _ -> {})) {
      JobResult result = launch.run(JobConsole.capturing(output, System.err), _ -> {});
      if (result.exitCode() != ExitCode.SUCCESS) {
        throw Refusal.cannotLaunch(
            ("the measuring job ended with exit code " + result.exitCode() + ". " + result.cause())
                .strip());
      }
    }
    return output.toString(UTF_8);
  }

  /** What follows the mark. A user's configuration may put a label before it. */
  private static Stream<String> marked(String output, String mark) {
    return output.lines().filter(line -> line.contains(mark)).map(line -> line.split(mark, -1)[1]);
  }

  private static List<String> lines(List<MeasuredLink> links, int hosts, int nominal) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Latency and bandwidth of "
            + links.size()
            + " links in "
            + Plural.of(Rounds.count(hosts), "round")
            + ", slowest first; the nominal rate is "
            + (nominal > 0 ? LinkRates.gigabits(nominal) : "unknown")
            + ":");
    for (MeasuredLink link : links.subList(0, Math.min(links.size(), LINKS_LISTED))) {
      String share =
          nominal > 0 ? " (" + Math.round(100 * link.megabitsPerSecond() / nominal) + "%)" : "";
      lines.add("  " + link.from() + " to " + link.to() + ": " + link.figures() + share);
    }
    if (links.size() > LINKS_LISTED) {
      lines.add(
          "  and " + (links.size() - LINKS_LISTED) + " more, up to " + links.getLast().figures());
    }
    return lines;
  }
}
