package org.jmpirun.launcher.profile;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.jmpirun.launcher.profile.Figures.seconds;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jmpirun.launcher.recorder.RankProfile;

/**
 * The page's part on time by rank: a column for each rank or group, and a table of the extremes.
 */
final class TimeChart {
  private static final int LEFT = 70;
  private static final int TOP = 10;
  private static final int WIDTH = 896;
  private static final int HEIGHT = 220;
  private static final int LISTED_AT_EACH_END = 8;

  private TimeChart() {}

  static void addTo(Markup page, JobProfile profile) {
    RankGroups groups = new RankGroups(profile.hostOfRank().size());
    page.element("h2", "Time by rank");
    page.tags("<p><i class=\"compute\"></i> outside MPI <i class=\"mpi\"></i> in MPI");
    if (groups.ranksPerGroup() > 1) {
      page.tags(" <i class=\"slowest\"></i> ")
          .element(
              "span",
              "the longest outside MPI. A column is the mean of "
                  + groups.ranksPerGroup()
                  + " ranks.");
    }
    page.tags("</p>\n");
    chart(page, profile, groups);
    table(page, profile);
  }

  private static void chart(Markup page, JobProfile profile, RankGroups groups) {
    double longest = profile.seconds();
    double pixelsPerSecond = Figures.ratio(HEIGHT, longest);
    double step = (double) WIDTH / groups.count();
    page.beginChart(LEFT + WIDTH + 20, TOP + HEIGHT + 40, "Each rank's time in and outside MPI");
    for (int quarter = 0; quarter <= 4; quarter++) {
      page.label(
          LEFT - 6, TOP + HEIGHT * (1 - quarter / 4.0) + 4, "end", seconds(longest * quarter / 4));
    }
    profile.ranks().stream()
        .collect(groupingBy(rank -> groups.groupOf(rank.rank()), TreeMap::new, toList()))
        .forEach(
            (group, ranks) ->
                column(
                    page, groups.name(group), ranks, LEFT + group * step, step, pixelsPerSecond));
    for (int group = 0; group < groups.count(); group += groups.labelStep()) {
      page.label(
          LEFT + (group + 0.5) * step, TOP + HEIGHT + 16, "middle", "" + groups.firstRank(group));
    }
    page.label(LEFT + WIDTH / 2.0, TOP + HEIGHT + 34, "middle", "rank").tags("</svg>\n");
  }

  private static void column(
      Markup page, String name, List<RankProfile> ranks, double x, double step, double scale) {
    double compute = ranks.stream().mapToDouble(RankProfile::computeSeconds).average().orElse(0);
    double mpi = ranks.stream().mapToDouble(RankProfile::mpiSeconds).average().orElse(0);
    String tooltip = name + ": " + seconds(compute) + " outside MPI, " + seconds(mpi) + " in MPI";
    double left = x + 0.07 * step;
    double width = 0.86 * step;
    double base = TOP + HEIGHT;
    page.rectangle("compute", left, base - compute * scale, width, compute * scale, tooltip);
    page.rectangle("mpi", left, base - (compute + mpi) * scale, width, mpi * scale, tooltip);
    if (ranks.size() > 1) {
      RankProfile slowest =
          ranks.stream().max(comparingDouble(RankProfile::computeSeconds)).orElseThrow();
      String about =
          "rank " + slowest.rank() + ": " + seconds(slowest.computeSeconds()) + " outside MPI";
      page.rectangle("slowest", left, base - slowest.computeSeconds() * scale - 2, width, 4, about);
    }
  }

  private static void table(Markup page, JobProfile profile) {
    List<RankProfile> ranks = profile.ranks();
    page.tags("<table>\n");
    if (ranks.size() > 2 * LISTED_AT_EACH_END) {
      List<RankProfile> sorted =
          ranks.stream().sorted(comparingDouble(RankProfile::computeSeconds).reversed()).toList();
      ranks =
          Stream.concat(
                  sorted.stream().limit(LISTED_AT_EACH_END),
                  sorted.stream().skip(sorted.size() - LISTED_AT_EACH_END))
              .toList();
      page.element("caption", "The ranks with the most and the least time outside MPI");
    }
    page.row(
        "th",
        List.of(
            "Rank",
            "Host",
            "Outside MPI",
            "In MPI",
            "Share",
            "CPU time",
            "Waiting for a CPU",
            "Peak memory"));
    for (RankProfile rank : ranks) {
      page.row(
          "td",
          List.of(
              String.valueOf(rank.rank()),
              profile.hostOf(rank),
              seconds(rank.computeSeconds()),
              seconds(rank.mpiSeconds()),
              Figures.percent(Figures.ratio(rank.mpiSeconds(), rank.seconds())),
              seconds(rank.usage().cpuSeconds()),
              seconds(rank.usage().cpuWaitSeconds()),
              Figures.bytes(rank.usage().peakBytes())));
    }
    page.tags("</table>\n");
  }
}
