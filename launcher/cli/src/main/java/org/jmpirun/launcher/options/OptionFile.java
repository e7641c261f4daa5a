package org.jmpirun.launcher.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;

/** Cuts a file of flags, such as that of {@code --app} or Hydra's own, into lines of words. */
public final class OptionFile {
  private static final int LIMIT_MEBIBYTES = 16;

  private static final int MOST_LINES = 100_000;
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");

  /** As in a shell, quotes keep blanks, and a word that starts with # starts a comment. */
  private static final Pattern WORD =
      Pattern.compile("\\G\\h*+(?!#)((?:[^\\h\"']++|" + QUOTED + ")++)");

  /** A line that holds words, and where it is for messages. */
  public record Line(String place, List<String> words) {}

  private OptionFile() {}

  /** The kind is what messages call the file. */
  public static List<Line> read(Path file, String kind) {
    List<String> texts =
        UserText.readRaw(file, kind, LIMIT_MEBIBYTES).lines().limit(MOST_LINES + 1).toList();
    if (texts.size() > MOST_LINES) {
      throw Refusal.badInput(
          kind
              + " "
              + file
              + " is longer than the limit of "
              + MOST_LINES
              + " lines. Check the path.");
    }
    List<Line> lines = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      String place = "in " + file + ", line " + (i + 1);
      words.addAll(words(texts.get(i), place));
      boolean continues = !words.isEmpty() && words.getLast().equals("\\");
      if (continues) {
        words.removeLast();
      }
      if (!words.isEmpty() && (!continues || i + 1 == texts.size())) {
        lines.add(new Line(place, words));
        words = new ArrayList<>();
      }
    }
    return lines;
  }

  private static List<String> words(String line, String place) {
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(line);
    int end = 0;
    while (word.find()) {
      words.add(QUOTED.matcher(word.group(1)).replaceAll("$1$2"));
      end = word.end();
    }
    String rest = line.substring(end).replace('\u00A0', ' ').strip();
    if (!rest.isEmpty() && !rest.startsWith("#")) {
      throw Refusal.badInput(
          "a quote "
              + place
              + " is not closed. Close it, or put it inside quotes of the other kind.");
    }
    return words;
  }
}
