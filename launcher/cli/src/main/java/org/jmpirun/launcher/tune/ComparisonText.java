package org.jmpirun.launcher.tune;

import java.util.List;
import java.util.Locale;
import org.jmpirun.tuning.file.Sizes;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Ratio;

/** A comparison for the terminal. The verdicts come last. */
final class ComparisonText {
  /** A table holds so many ratios that only a clear difference earns a mark. */
  private static final double MARKED = 1.1;

  private final Comparison comparison;
  private final StringBuilder text = new StringBuilder();

  private ComparisonText(Comparison comparison) {
    this.comparison = comparison;
  }

  static String of(Comparison comparison) {
    return new ComparisonText(comparison).write();
  }

  private String write() {
    comparison.race().entrants().forEach(e -> add("%s: %s%n", e.name(), e.shape().describe()));
    add("%s%n", comparison.method());
    for (JobVariant variant : comparison.race().challengers()) {
      add("%n%s%n", variant.name());
      if (comparison.cells().size() > 1) {
        addTable(variant);
      }
      comparison
          .ratios(variant)
          .forEach((name, ratio) -> add("  %-15s %s  %s%n", name, ratio, ratio.verdict()));
    }
    add("%n");
    comparison.race().challengers().forEach(variant -> add("%s%n", comparison.verdict(variant)));
    return text.toString();
  }

  private void addTable(JobVariant variant) {
    List<String> operations = List.copyOf(comparison.byOperation().keySet());
    add("  %7s", "bytes");
    operations.forEach(operation -> add(" %10s", operation));
    for (int bytes : comparison.cells().stream().map(Cell::bytes).distinct().sorted().toList()) {
      add("%n  %7s", Sizes.format(bytes));
      operations.forEach(operation -> add(" %10s", entry(variant, new Cell(operation, bytes))));
    }
    add("%n  (* measurably more than 10%% apart)%n");
  }

  private String entry(JobVariant variant, Cell cell) {
    if (!comparison.cells().contains(cell)) {
      return "";
    }
    Ratio ratio = comparison.race().ratio(variant, List.of(cell));
    boolean marked = ratio.low() > MARKED || ratio.high() < 1 / MARKED;
    return String.format(Locale.ROOT, "%s%.2f", marked ? "*" : "", ratio.estimate());
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values));
  }
}
