package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The lines, words and numbers that every kind of host list is made of. */
public final class HostListSyntax {
  private static final int MOST_DIGITS = 9;

  private static final int LONGEST_LINE_MEBIBYTES = 1;

  private HostListSyntax() {}

  /** Hands over each line that holds more than a comment, and says which line a fault is in. */
  public static void eachLine(
      String text, String file, String acceptedForms, Consumer<String> reader) {
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      number++;
      int comment = line.indexOf('#');
      String content = comment < 0 ? line : line.substring(0, comment);
      try {
        if (content.length() > LONGEST_LINE_MEBIBYTES << 20) {
          throw new HostListException(
              "the line is longer than the limit of " + LONGEST_LINE_MEBIBYTES + " MiB");
        }
        if (!content.chars().allMatch(HostListSyntax::isBlank)) {
          reader.accept(content);
        }
      } catch (HostListException e) {
        throw e.at(file + ", line " + number, acceptedForms);
      }
    }
  }

  public static List<String> split(String text) {
    return split(text, false);
  }

  /** Splits at commas too, except inside the brackets of a range. */
  public static List<String> splitList(String text) {
    return split(text, true);
  }

  private static List<String> split(String text, boolean atCommas) {
    List<String> words = new ArrayList<>();
    boolean inBrackets = false;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ' ';
      inBrackets = c == '[' || (inBrackets && c != ']');
      if (isBlank(c) || (c == ',' && atCommas && !inBrackets)) {
        if (i > start) {
          words.add(text.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }

  /**
   * Reads a whole number from zero up.
   *
   * @param meaning what messages call it, such as "slot count"
   */
  public static int number(String word, String meaning) {
    if (word.isEmpty() || !word.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw new HostListException(HostListException.quote(word) + " is not a " + meaning);
    }
    if (word.length() > MOST_DIGITS) {
      throw new HostListException(
          HostListException.quote(word)
              + " is too large for a "
              + meaning
              + "; "
              + HostTally.limits());
    }
    return Integer.parseInt(word);
  }

  /** Text copied from a web page has no-break spaces. */
  private static boolean isBlank(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
