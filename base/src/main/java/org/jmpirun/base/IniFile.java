package org.jmpirun.base;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.configuration2.INIConfiguration;
import org.apache.commons.configuration2.ex.ConfigurationException;
import org.apache.commons.configuration2.tree.ImmutableNode;

/**
 * An INI file in the order in which it was written. Section names and keys are in lower case and
 * may repeat. Nothing is interpolated.
 *
 * @param subject what messages call the file, such as "tuning file /etc/a.dat"
 * @param sections starts with the nameless section that precedes the first header
 */
public record IniFile(String subject, List<Section> sections) {
  public static final int LIMIT_MEBIBYTES = 1;

  public record Section(String name, int line, List<Entry> entries) {}

  public record Entry(String key, String value, int line) {}

  /**
   * Reads a file of at most {@link #LIMIT_MEBIBYTES}.
   *
   * @param kind what messages call the file, such as "tuning file"
   * @throws Refusal if the file is unreadable, or a line is neither a header nor an entry
   */
  public static IniFile read(Path file, String kind) {
    return parse(UserText.read(file, kind, LIMIT_MEBIBYTES), kind + " " + file);
  }

  /** A no-break space, as in lines copied from a web page, counts as a blank. */
  public static IniFile parse(String text, String subject) {
    List<String> lines = text.replace('\u00A0', ' ').lines().map(String::trim).toList();
    Iterator<ImmutableNode> entries = readEntries(lines);
    List<Section> sections = new ArrayList<>(List.of(new Section("", 1, new ArrayList<>())));
    IniFile file = new IniFile(subject, sections);
    for (int number = 1; number <= lines.size(); number++) {
      String line = lines.get(number - 1);
      if (isEntry(line)) {
        sections.getLast().entries().add(file.entry(number, line, entries.next()));
      } else if (!isComment(line)) {
        sections.add(new Section(file.header(number, line), number, new ArrayList<>()));
      }
    }
    return file;
  }

  /** Sets up the library, which takes 9 ms, ahead of the first file. */
  public static void warmUp() {
    readEntries(List.of("key = value"));
  }

  /** A refusal that names this file and a line of it. */
  public Refusal refusal(int line, String problem) {
    return Refusal.badInput(subject + ", line " + line + ": " + problem);
  }

  /**
   * The library reads keys, quotes and trailing comments. It is shown no headers, because it would
   * merge repeated sections and so lose the order of lines.
   */
  private static Iterator<ImmutableNode> readEntries(List<String> lines) {
    List<String> entries = lines.stream().filter(IniFile::isEntry).toList();
    if (entries.isEmpty()) {
      // Most launches read a jmpirun.conf of comments alone, and need not wait 9 ms for the
      // library.
      return Collections.emptyIterator();
    }
    INIConfiguration library = new INIConfiguration();
    library.setSeparatorUsedInInput("=");
    try {
      library.read(new StringReader(String.join("\n", entries)));
    } catch (ConfigurationException | IOException e) {
      throw new IllegalStateException("reading a string failed", e);
    }
    return library.getNodeModel().getRootNode().getChildren().iterator();
  }

  private static boolean isComment(String text) {
    return text.isEmpty() || text.startsWith("#") || text.startsWith(";");
  }

  private static boolean isEntry(String line) {
    return !isComment(line) && !line.startsWith("[");
  }

  private String header(int number, String line) {
    int end = line.indexOf(']');
    if (end < 0 || !isComment(line.substring(end + 1).strip())) {
      throw refusal(number, "write a header as [name], on a line of its own.");
    }
    return line.substring(1, end).strip().toLowerCase(Locale.ROOT);
  }

  private Entry entry(int number, String line, ImmutableNode read) {
    String key = read.getNodeName().toLowerCase(Locale.ROOT);
    String value = read.getValue().toString();
    int equals = line.indexOf('=');
    if (equals <= 0) {
      throw refusal(number, "expected KEY = VALUE, a [header] or a comment.");
    }
    String written = line.substring(equals + 1).strip();
    if (key.contains("=")) {
      throw refusal(number, "put the whole value in quotes: it holds some.");
    }
    if (value.contains("\n")) {
      throw refusal(number, "a value can't go on after \\. Join the lines.");
    }
    String rest = afterQuotes(written);
    if (!isComment(rest.strip())) {
      // The library would drop the rest of "/my tools/ssh" -x. Its quotes are part of the value.
      String quoted = written.substring(0, written.length() - rest.length());
      return new Entry(key, quoted + rest.replaceFirst("\\s+[#;].*", ""), number);
    }
    // The library takes a comment that follows "=" at once for the value.
    return new Entry(key, isComment(written) ? "" : value, number);
  }

  /** What follows a value that starts in quotes. */
  private static String afterQuotes(String value) {
    if (!value.startsWith("\"") && !value.startsWith("'")) {
      return "";
    }
    int end = 1;
    while (end < value.length() && value.charAt(end) != value.charAt(0)) {
      end += value.charAt(end) == '\\' ? 2 : 1;
    }
    return value.substring(Math.min(end + 1, value.length()));
  }
}
