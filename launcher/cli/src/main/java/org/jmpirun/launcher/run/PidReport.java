package org.jmpirun.launcher.run;

import java.io.IOException;
import java.nio.file.Files;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.ValueType;

/** Obeys {@code --report-pid}. */
final class PidReport {
  private PidReport() {}

  static void write(Setting destination) {
    String line = ProcessHandle.current().pid() + "\n";
    switch (destination.text()) {
      case "-" -> System.out.print(line);
      case "+" -> System.err.print(line);
      default -> {
        try {
          Files.writeString(ValueType.PATH.read(destination), line);
        } catch (IOException e) {
          throw Refusal.badInput(
              "cannot write %s for %s: %s. Name another file."
                  .formatted(destination.text(), destination.origin(), IoFailures.reason(e)));
        }
      }
    }
  }
}
