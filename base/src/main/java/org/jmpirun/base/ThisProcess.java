package org.jmpirun.base;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** This process's arguments and environment as {@link RawText}, exactly as its caller gave them. */
public final class ThisProcess {
  /**
   * The start script hides variables that would disturb our own JVM under this prefix. The value is
   * "=" and the user's value, or empty where the user had none.
   */
  private static final String HIDDEN = "_JMPIRUN_HIDDEN_";

  private static final Map<String, String> ENVIRONMENT = readEnvironment();

  private ThisProcess() {}

  /** The arguments of {@code main}, which the JVM may have decoded with losses. */
  public static List<String> arguments(String[] decodedByJvm) {
    List<String> words = read("/proc/self/cmdline");
    return words.subList(words.size() - decodedByJvm.length, words.size());
  }

  public static Map<String, String> environment() {
    return ENVIRONMENT;
  }

  private static Map<String, String> readEnvironment() {
    Map<String, String> variables = new TreeMap<>();
    Map<String, String> hidden = new TreeMap<>();
    for (String entry : read("/proc/self/environ")) {
      int equals = entry.indexOf('=');
      if (equals > 0 && entry.startsWith(HIDDEN)) {
        hidden.put(entry.substring(HIDDEN.length(), equals), entry.substring(equals + 1));
      } else if (equals > 0) {
        variables.put(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    for (Map.Entry<String, String> variable : hidden.entrySet()) {
      if (variable.getValue().isEmpty()) {
        variables.remove(variable.getKey());
      } else {
        variables.put(variable.getKey(), variable.getValue().substring(1));
      }
    }
    return Collections.unmodifiableMap(variables);
  }

  /**
   * Ends the process, with no shutdown hooks and no flush, which a blocked reader would hold up.
   * {@link System#exit} would take 20 ms to set up a logger.
   */
  public static void exit(int code) {
    Runtime.getRuntime().halt(code);
  }

  private static List<String> read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      List<String> words = List.of(RawText.decode(in.readAllBytes()).split("\0", -1));
      return words.subList(0, words.size() - 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
