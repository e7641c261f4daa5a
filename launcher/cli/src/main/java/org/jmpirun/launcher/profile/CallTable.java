package org.jmpirun.launcher.profile;

import static java.util.stream.Collectors.toMap;
import static org.jmpirun.launcher.profile.Figures.seconds;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.CallTotals.SizeClass;

/** The page's part on calls: a row for each function, and a column for each size of message. */
final class CallTable {
  private CallTable() {}

  static void addTo(Markup page, JobProfile profile) {
    Map<String, CallTotals> calls = profile.calls();
    List<SizeClass> all = calls.values().stream().flatMap(call -> call.sizes().stream()).toList();
    List<Long> columns = all.stream().map(SizeClass::fromBytes).distinct().sorted().toList();
    double longest = all.stream().mapToDouble(SizeClass::seconds).max().orElse(0);
    page.element("h2", "Calls by size");
    page.element(
        "p",
        "Totals of all ranks. A size's column counts the messages from that size to under twice it."
            + " The darker a cell, the more time they took, with the waits that completed them.");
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
