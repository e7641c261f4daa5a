package org.jmpirun.base;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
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
    return new IniFile(subject, new Parser(subject).sectionsOf(text.replace('\u00A0', ' ')));
  }

  /** A refusal that names this file and a line of it. */
  public Refusal refusal(int line, String problem) {
    return refusal(subject, line, problem);
  }

  private static Refusal refusal(String subject, int line, String problem) {
    return Refusal.badInput(subject + ", line " + line + ": " + problem);
  }

  /**
   * The library merges repeated sections and forgets line numbers. So this notes both as the lines
   * go by, and hides the headers from it.
   */
  private static final class Parser extends INIConfiguration {
    private record Statement(int line, String text) {}

    private final String subject;
    private final List<Statement> statements = new ArrayList<>();
    private int line;

    Parser(String subject) {
      this.subject = subject;
      setSeparatorUsedInInput("=");
    }

    @Override
    protected boolean isCommentLine(String text) {
      line++;
      if (super.isCommentLine(text)) {
        return true;
      }
      statements.add(new Statement(line, text));
      return text.startsWith("[");
    }

    List<Section> sectionsOf(String text) {
      try {
        read(new StringReader(text));
      } catch (ConfigurationException | IOException e) {
        throw new IllegalStateException("reading a string failed", e);
      }
      Iterator<ImmutableNode> nodes = getNodeModel().getRootNode().getChildren().iterator();
      List<Section> sections = new ArrayList<>(List.of(new Section("", 1, new ArrayList<>())));
      for (Statement statement : statements) {
        if (statement.text().startsWith("[")) {
          sections.add(new Section(header(statement), statement.line(), new ArrayList<>()));
        } else {
          sections.getLast().entries().add(entry(statement, nodes.next()));
        }
      }
      return sections.stream()
          .map(
              section ->
                  new Section(section.name(), section.line(), List.copyOf(section.entries())))
          .toList();
    }

    private String header(Statement statement) {
      int end = statement.text().indexOf(']');
      if (end < 0 || !super.isCommentLine(statement.text().substring(end + 1).strip())) {
        throw refusal(subject, statement.line(), "write a header as [name], on a line of its own.");
      }
      return statement.text().substring(1, end).strip().toLowerCase(Locale.ROOT);
    }

    private Entry entry(Statement statement, ImmutableNode node) {
      String key = node.getNodeName().toLowerCase(Locale.ROOT);
      String value = node.getValue().toString();
      int equals = statement.text().indexOf('=');
      if (equals <= 0) {
        throw refusal(subject, statement.line(), "expected KEY = VALUE, a [header] or a comment.");
      }
      if (key.contains("=")) {
        throw refusal(subject, statement.line(), "put the whole value in quotes: it holds some.");
      }
      if (value.contains("\n")) {
        throw refusal(subject, statement.line(), "a value can't go on after \\. Join the lines.");
      }
      // The library takes a comment that follows "=" at once for the value.
      boolean empty = super.isCommentLine(statement.text().substring(equals + 1).strip());
      return new Entry(key, empty ? "" : value, statement.line());
    }
  }
}
