package org.jmpirun.launcher.compat;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * A row of {@link ForeignFlagTable} or {@link ParameterTable}.
 *
 * @param values a label for each value that it takes
 */
record ForeignFlag(List<String> names, List<String> values, Treatment treatment, String text) {
  /** What we do with a flag, and what the row's text is. */
  enum Treatment {
    /** The text is our options, in which the labels stand for the values. */
    TAKEN,
    /** Code decides by the value; the text tells how. */
    DEPENDS,
    /** Dropped silently; the text tells why nothing is lost. */
    IGNORED,
    /** A parameter that is dropped with a notice, whose end is the text. */
    NOTED,
    /** The text is the cure. */
    REFUSED
  }

  /** Reads rows of {@code names | values | text}, under the names of their treatments. */
  static List<ForeignFlag> rowsOf(String table) {
    return TextTable.rows(
        table,
        (heading, cells) ->
            new ForeignFlag(
                TextTable.words(cells[0]),
                TextTable.words(cells[1]),
                Treatment.valueOf(heading),
                cells[2]));
  }

  /** The row's options, with these in place of the labels of its values. */
  List<String> filledIn(String... given) {
    String[] labels = values.toArray(String[]::new);
    return TextTable.quotedWords(text).stream()
        .map(word -> StringUtils.replaceEach(word, labels, given))
        .toList();
  }
}
