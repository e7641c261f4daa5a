package org.jmpirun.bench.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table of results in Markdown, aligned so that it reads well in a terminal too. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(String... headings) {
    row(headings);
  }

  public void row(String... cells) {
    rows.add(List.of(cells));
  }

  /** A time or a ratio as a cell, with decimals only where they matter. */
  public static String figure(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.2f" : "%.0f", value);
  }

  public void print() {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (int index = 0; index < rows.size(); index++) {
      StringBuilder line = new StringBuilder("|");
      StringBuilder rule = new StringBuilder("|");
      for (int column = 0; column < widths.length; column++) {
        String cell = rows.get(index).get(column);
        line.append(' ')
            .append(cell)
            .append(" ".repeat(widths[column] - cell.length()))
            .append(" |");
        rule.append("-".repeat(widths[column] + 2)).append('|');
      }
      System.out.println(index == 0 ? line + "\n" + rule : line);
    }
  }
}
