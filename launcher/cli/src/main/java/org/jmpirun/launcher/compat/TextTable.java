package org.jmpirun.launcher.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringTokenizer;

/** Reads a table written in a text block: rows of cells parted by bars, under one-word headings. */
final class TextTable {
  private TextTable() {}

  /** The function makes a row from its heading and its cells. */
  static <T> List<T> rows(String table, BiFunction<String, String[], T> makeRow) {
    List<T> rows = new ArrayList<>();
    String heading = "";
    for (String line : StringUtils.split(table, '\n')) {
      String[] cells = StringUtils.stripAll(StringUtils.split(line, '|'));
      if (cells.length == 1) {
        heading = line;
      } else {
        rows.add(makeRow.apply(heading, cells));
      }
    }
    return List.copyOf(rows);
  }

  /** A row's options, in which single quotes keep a word's blanks. */
  static List<String> quotedWords(String cell) {
    return new StringTokenizer(cell, ' ', '\'').getTokenList();
  }

  static List<String> words(String cell) {
    return List.of(StringUtils.split(cell));
  }
}
