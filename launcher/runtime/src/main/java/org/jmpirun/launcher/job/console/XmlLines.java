package org.jmpirun.launcher.job.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jmpirun.launcher.protocol.AgentEvent;

/** Open MPI's XML: an element named for its stream around each line. */
final class XmlLines implements LineFormatter {
  private static final Pattern AFTER_NEWLINE = Pattern.compile("(?<=\n)");

  @Override
  public byte[] opening() {
    return "<mpirun>\n".getBytes(ISO_8859_1);
  }

  @Override
  public byte[] closing() {
    return "</mpirun>\n".getBytes(ISO_8859_1);
  }

  /** Bytes beyond ASCII pass unchanged. */
  @Override
  public byte[] apply(AgentEvent.Output output) {
    String stream = output.stream().name().toLowerCase(Locale.ROOT);
    StringBuilder xml = new StringBuilder();
    for (String line :
        AFTER_NEWLINE.splitAsStream(new String(output.bytes(), ISO_8859_1)).toList()) {
      xml.append('<').append(stream).append(" rank=\"").append(output.rank().rank()).append("\">");
      for (int i = 0; i < line.length(); i++) {
        char c = line.charAt(i);
        switch (c) {
          case '&' -> xml.append("&amp;");
          case '<' -> xml.append("&lt;");
          case '>' -> xml.append("&gt;");
          default -> xml.append(c < ' ' ? "&#0" + c / 10 + c % 10 + ";" : String.valueOf(c));
        }
      }
      xml.append("</").append(stream).append(">\n");
    }
    return xml.toString().getBytes(ISO_8859_1);
  }
}
