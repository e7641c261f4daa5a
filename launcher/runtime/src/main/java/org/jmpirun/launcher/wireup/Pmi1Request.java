package org.jmpirun.launcher.wireup;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** One line of the PMI-1 protocol: NAME=VALUE words, where {@code value=} takes the line's rest. */
record Pmi1Request(Map<String, String> fields) {
  /** Any text parses; words of another form are passed over, and a name's first value counts. */
  static Pmi1Request parse(String line) {
    Map<String, String> fields = new HashMap<>();
    int start = 0;
    while (start < line.length()) {
      int space = line.startsWith("value=", start) ? -1 : line.indexOf(' ', start);
      int end = space < 0 ? line.length() : space;
      int equals = line.indexOf('=', start, end);
      if (equals > start) {
        fields.putIfAbsent(line.substring(start, equals), line.substring(equals + 1, end));
      }
      start = end + 1;
    }
    return new Pmi1Request(fields);
  }

  /** Empty where the line lacks the field. */
  String text(String name) {
    return fields.getOrDefault(name, "");
  }

  OptionalInt number(String name) {
    try {
      return OptionalInt.of(Integer.parseInt(text(name)));
    } catch (NumberFormatException e) {
      return OptionalInt.empty();
    }
  }
}
