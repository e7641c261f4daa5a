package org.jmpirun.launcher.profile;

import static java.util.stream.Collectors.toMap;
import static org.jmpirun.launcher.profile.Figures.seconds;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.CallTotals.SizeClass;

/** The page's part on calls: a row for each function, and a column for each size of message. */
final class CallTable {
  /** More would push the large sizes, which often matter most, off the screen. */
  private static final int MOST_COLUMNS = 8;

  private CallTable() {}

  static void addTo(Markup page, JobProfile profile) {
    int doublings = 1;
    while (columns(merged(profile.calls(), doublings)).size() > MOST_COLUMNS) {
      doublings++;
    }
    Map<String, CallTotals> calls = merged(profile.calls(), doublings);
    List<Long> columns = columns(calls);
    double longest = sizes(calls).mapToDouble(SizeClass::seconds).max().orElse(0);
    page.element("h2", "Calls by size");
    page.element(
        "p",
        "Totals of all ranks. A column counts the messages from its size to under "
            + (1 << doublings)
            + " times that. The darker a cell, the more time they took, with the waits that"
            + " completed them.");
    List<String> heads = new ArrayList<>(List.of("Function", "Calls", "Bytes", "Time", "Share"));
    columns.forEach(bytes -> heads.add(Figures.bytes(bytes)));
    page.tags("<div class=\"wide\"><table class=\"calls\">\n").row("th", heads);
    calls.forEach(
        (name, call) -> {
          page.tags("<tr>")
              .element("td", name)
              .element("td", Figures.count(call.count()))
              .element("td", call.sizes().isEmpty() ? "" : Figures.bytes(call.bytes()))
              .element("td", seconds(call.seconds()))
              .element("td", Figures.percent(profile.share(call.seconds())));
          sizeCells(page, call, columns, longest);
          page.tags("</tr>\n");
        });
    page.tags("</table></div>\n");
  }

  /** With size classes that each span this many of the recorder's. */
  private static Map<String, CallTotals> merged(Map<String, CallTotals> calls, int doublings) {
    Map<String, CallTotals> merged = new LinkedHashMap<>(calls);
    merged.replaceAll(
        (_, call) ->
            new CallTotals(
                    call.count(),
                    call.bytes(),
                    call.seconds(),
                    call.sizes().stream().map(size -> widened(size, doublings)).toList())
                .plus(CallTotals.NONE));
    return merged;
  }

  private static SizeClass widened(SizeClass size, int doublings) {
    int power = Long.numberOfTrailingZeros(size.fromBytes()) / doublings * doublings;
    long from = size.fromBytes() == 0 ? 0 : 1L << power;
    return new SizeClass(from, size.count(), size.bytes(), size.seconds());
  }

  private static List<Long> columns(Map<String, CallTotals> calls) {
    return sizes(calls).map(SizeClass::fromBytes).distinct().sorted().toList();
  }

  private static Stream<SizeClass> sizes(Map<String, CallTotals> calls) {
    return calls.values().stream().flatMap(call -> call.sizes().stream());
  }

  private static void sizeCells(Markup page, CallTotals call, List<Long> columns, double longest) {
    Map<Long, SizeClass> sizes = call.sizes().stream().collect(toMap(SizeClass::fromBytes, s -> s));
    for (long bytes : columns) {
      SizeClass size = sizes.get(bytes);
      if (size == null) {
        page.element("td", "");
      } else {
        page.tags("<td class=\"" + Markup.shade(Figures.ratio(size.seconds(), longest)) + "\">")
            .element("div", Figures.count(size.count()))
            .element("small", seconds(size.seconds()))
            .tags("</td>");
      }
    }
  }
}
