package org.jmpirun.launcher.profile;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.util.List;
import java.util.Locale;

/** Builds HTML and SVG. Whatever is passed as text is escaped. */
final class Markup {
  /** The style sheet has classes from shade0, the palest, to this one. */
  static final int DARKEST = 5;

  private final StringBuilder html = new StringBuilder();

  /** Takes the page's own tags, never a user's text. */
  Markup tags(String tags) {
    html.append(tags);
    return this;
  }

  Markup element(String tag, String text) {
    return tags("<" + tag + ">" + escapeHtml4(text) + "</" + tag + ">");
  }

  Markup row(String cellTag, List<String> cells) {
    tags("<tr>");
    cells.forEach(cell -> element(cellTag, cell));
    return tags("</tr>\n");
  }

  Markup beginChart(int width, int height, String description) {
    return tags(
        String.format(
            Locale.ROOT,
            "<svg viewBox=\"0 0 %d %d\" width=\"%1$d\" role=\"img\" aria-label=\"%s\">\n",
            width,
            height,
            escapeHtml4(description)));
  }

  /** The style is a class of the page's style sheet. */
  Markup rectangle(String style, double x, double y, double width, double height, String tooltip) {
    return tags(String.format(
            Locale.ROOT,
            "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">",
            style,
            x,
            y,
            width,
            height))
        .element("title", tooltip)
        .tags("</rect>\n");
  }

  Markup label(double x, double y, String anchor, String text) {
    return tags(
        String.format(
            Locale.ROOT,
            "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
            x,
            y,
            anchor,
            escapeHtml4(text)));
  }

  static String shade(double fractionOfMost) {
    return "shade" + Math.min((int) (fractionOfMost * (DARKEST + 1)), DARKEST);
  }

  @Override
  public String toString() {
    return html.toString();
  }
}
