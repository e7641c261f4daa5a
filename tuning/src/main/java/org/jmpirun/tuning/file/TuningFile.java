package org.jmpirun.tuning.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.IniFile;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/**
 * A tuning file's content.
 *
 * @param library the only library that the file is for
 * @param assumeCommutative whether its author did; that promises nothing about a program
 * @param rules in order; the first that matches a call wins
 * @param gpu the entries of each {@code [gpu.ARCH]} section, by ARCH
 */
public record TuningFile(
    Origin origin,
    String description,
    Optional<Family> library,
    boolean assumeCommutative,
    List<Rule> rules,
    List<Transport> transports,
    Map<String, Map<String, String>> gpu) {
  static final String FORMAT = "1";

  /** What a file's content rests on. */
  public enum Origin {
    MEASURED,
    DERIVED,
    UNSTATED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads and validates a file; a refusal names the line at fault. */
  public static TuningFile read(Path file) {
    return new TuningFileParser(IniFile.read(file, "tuning file")).parse();
  }

  public TuningFile withGpu(Map<String, Map<String, String>> sections) {
    return new TuningFile(
        origin, description, library, assumeCommutative, rules, transports, sections);
  }

  /** The file's text, which reads back as an equal file. */
  public String text() {
    StringBuilder text = new StringBuilder("format = " + FORMAT + "\n");
    if (origin != Origin.UNSTATED) {
      text.append("origin = " + origin + "\n");
    }
    text.append("description = " + quoted(description) + "\n");
    library.ifPresent(family -> text.append("library = " + family.key() + "\n"));
    text.append(assumeCommutative ? "assume_commutative = true\n" : "");
    for (int i = 0; i < rules.size(); i++) {
      TunedCollective collective = rules.get(i).collective();
      if (i == 0 || rules.get(i - 1).collective() != collective) {
        text.append("\n[" + collective + "]\n");
      }
      text.append("rule = " + rules.get(i).text() + "\n");
    }
    for (Transport transport : transports) {
      text.append("\n[" + transport.layer() + "]\nranks = " + transport.ranks() + "\n");
      transport.settings().forEach((key, value) -> text.append(key + " = " + value + "\n"));
    }
    gpu.forEach(
        (arch, entries) -> {
          text.append("\n[gpu." + arch + "]\n");
          entries.forEach((key, value) -> text.append(key + " = " + quoted(value) + "\n"));
        });
    return text.toString();
  }

  /** Users' text, such as a host name, can't start a comment or a new line. */
  private static String quoted(String value) {
    return '"' + value.replaceAll("[\\p{Cntrl}\\\\]", " ").replace("\"", "\\\"") + '"';
  }
}
