package org.jmpirun.launcher.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringSubstitutor;
import org.jmpirun.tuning.measure.Cell;

/** A comparison as one web page that needs no other file and no network. */
final class ComparisonPage {
  private static final String OURS = "org/jmpirun/launcher/tune/";
  private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/";

  private ComparisonPage() {}

  static String of(Comparison comparison) {
    Map<String, String> parts =
        Map.of(
            "summary", summary(comparison),
            "data", data(comparison),
            "script", resource(OURS + "comparison.js"),
            "chartLicence", resource(UPLOT + "LICENSE"),
            "chartStyle", resource(UPLOT + "dist/uPlot.min.css"),
            "chartScript", resource(UPLOT + "dist/uPlot.iife.min.js"));
    return new StringSubstitutor(parts)
        .setDisableSubstitutionInValues(true)
        .replace(resource(OURS + "comparison.html"));
  }

  private static String summary(Comparison comparison) {
    StringBuilder html = new StringBuilder();
    List<JobVariant> challengers = comparison.race().challengers();
    challengers.forEach(variant -> html.append(element("h2", comparison.verdict(variant))));
    for (JobVariant variant : comparison.race().entrants()) {
      html.append(element("p", variant.name() + ": " + variant.shape().describe()));
    }
    html.append(element("p", comparison.method()));
    comparison.race().noise().ifPresent(noise -> html.append(element("p", "Warning: " + noise)));
    for (JobVariant variant : challengers) {
      html.append("<table>" + element("caption", variant.name()));
      comparison
          .ratios(variant)
          .forEach(
              (name, ratio) ->
                  html.append(
                      "<tr>"
                          + element("th", name)
                          + element("td", ratio)
                          + element("td", ratio.verdict())
                          + "</tr>\n"));
      html.append("</table>\n");
    }
    return html.toString();
  }

  /** Gson escapes the characters that could end the script element. */
  private static String data(Comparison comparison) {
    List<JobVariant> variants = comparison.race().entrants();
    List<Object> operations = new ArrayList<>();
    comparison
        .byOperation()
        .forEach(
            (name, cells) -> {
              List<List<Double>> seconds =
                  variants.stream()
                      .map(
                          variant ->
                              cells.stream()
                                  .map(c -> comparison.race().medianSeconds(variant, c))
                                  .toList())
                      .toList();
              operations.add(
                  Map.of(
                      "name",
                      name,
                      "bytes",
                      cells.stream().map(Cell::bytes).toList(),
                      "seconds",
                      seconds));
            });
    return new Gson()
        .toJson(
            Map.of(
                "names",
                variants.stream().map(JobVariant::name).toList(),
                "operations",
                operations));
  }

  private static String element(String tag, Object text) {
    return "<" + tag + ">" + escapeHtml4(text.toString()) + "</" + tag + ">";
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString(name, UTF_8, ComparisonPage.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
