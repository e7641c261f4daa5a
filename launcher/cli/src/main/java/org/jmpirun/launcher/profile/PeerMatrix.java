package org.jmpirun.launcher.profile;

import static java.util.Comparator.comparingLong;

import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.jmpirun.launcher.recorder.RankProfile;

/**
 * The page's part on who talks to whom: a matrix of senders and receivers, and the busiest pairs.
 */
final class PeerMatrix {
  private static final int MARGIN = 56;
  private static final int LARGEST_SIDE = 640;
  private static final int LARGEST_CELL = 48;
  private static final int LISTED_PAIRS = 10;

  /** Each shade stands for this many times the bytes of the next paler one. */
  private static final int SHADE_FACTOR = 4;

  private record Pair(int sender, int receiver, long bytes) {}

  private final JobProfile profile;
  private final RankGroups groups;
  private final long[][] cells;
  private final PriorityQueue<Pair> busiest = new PriorityQueue<>(comparingLong(Pair::bytes));

  private PeerMatrix(JobProfile profile) {
    this.profile = profile;
    groups = new RankGroups(profile.hostOfRank().size());
    cells = new long[groups.count()][groups.count()];
    profile.ranks().forEach(this::add);
  }

  static void addTo(Markup page, JobProfile profile) {
    PeerMatrix matrix = new PeerMatrix(profile);
    page.element("h2", "Who talks to whom");
    page.element(
        "p",
        "Bytes of sends, puts, accumulates, all-to-alls and neighbourhood collectives. Other collectives are left out.");
    if (matrix.busiest.isEmpty()) {
      page.element("p", "The job made none of these.");
      return;
    }
    long most = Arrays.stream(matrix.cells).flatMapToLong(Arrays::stream).max().orElseThrow();
    matrix.legend(page, most);
    page.tags("<div class=\"beside\">");
    matrix.chart(page, most);
    matrix.table(page);
    page.tags("</div>\n");
  }

  private void add(RankProfile rank) {
    PeerBytes sent = rank.sent();
    for (int peer = 0; peer < sent.peerCount(); peer++) {
      cells[groups.groupOf(rank.rank())][groups.groupOf(sent.rank(peer))] += sent.bytes(peer);
      if (busiest.size() < LISTED_PAIRS || sent.bytes(peer) > busiest.element().bytes()) {
        busiest.add(new Pair(rank.rank(), sent.rank(peer), sent.bytes(peer)));
      }
      if (busiest.size() > LISTED_PAIRS) {
        busiest.remove();
      }
    }
  }

  private void legend(Markup page, long most) {
    page.tags("<p>Up to");
    long limit = most;
    for (int shade = Markup.DARKEST; shade >= 0 && limit > 0; shade--, limit /= SHADE_FACTOR) {
      page.tags(" <i class=\"shade" + shade + "\"></i> ").element("span", Figures.bytes(limit));
    }
    if (groups.ranksPerGroup() > 1) {
      page.element("span", ". A cell sums groups of " + groups.ranksPerGroup() + " ranks.");
    }
    page.tags("</p>\n");
  }

  private void chart(Markup page, long most) {
    int cell = Math.min(LARGEST_CELL, LARGEST_SIDE / groups.count());
    int side = cell * groups.count();
    page.beginChart(MARGIN + side + 20, MARGIN + side + 10, "Bytes from each rank to each other");
    page.rectangle("frame", MARGIN, MARGIN, side, side, "nothing sent");
    page.label(MARGIN + side / 2.0, 16, "middle", "receiver")
        .label(0, MARGIN - 8, "start", "sender");
    for (int from = 0; from < groups.count(); from++) {
      double middle = MARGIN + (from + 0.5) * cell;
      if (from % groups.labelStep() == 0) {
        String rank = String.valueOf(groups.firstRank(from));
        page.label(middle, MARGIN - 8, "middle", rank).label(MARGIN - 6, middle + 4, "end", rank);
      }
      for (int to = 0; to < groups.count(); to++) {
        long bytes = cells[from][to];
        if (bytes > 0) {
          String about = groups.name(from) + " to " + groups.name(to) + ": " + Figures.bytes(bytes);
          page.rectangle(
              shade(bytes, most), MARGIN + to * cell, MARGIN + from * cell, cell, cell, about);
        }
      }
    }
    page.tags("</svg>\n");
  }

  private static String shade(long bytes, long most) {
    int shade = Markup.DARKEST;
    for (long limit = most / SHADE_FACTOR; bytes <= limit && shade > 0; limit /= SHADE_FACTOR) {
      shade--;
    }
    return "shade" + shade;
  }

  private void table(Markup page) {
    page.tags("<table>\n").element("caption", "The busiest pairs");
    page.row("th", List.of("From", "To", "Bytes"));
    busiest.stream()
        .sorted(comparingLong(Pair::bytes).reversed().thenComparingInt(Pair::sender))
        .forEach(
            pair ->
                page.row(
                    "td",
                    List.of(
                        place(pair.sender()),
                        place(pair.receiver()),
                        Figures.bytes(pair.bytes()))));
    page.tags("</table>\n");
  }

  private String place(int rank) {
    return rank + " on " + profile.hostOfRank().get(rank);
  }
}
