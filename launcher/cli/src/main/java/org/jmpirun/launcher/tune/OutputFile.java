package org.jmpirun.launcher.tune;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jmpirun.base.AtomicFiles;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;

/** A file that holds the fruit of a long measurement. What it replaces is kept. */
record OutputFile(Path path) {

  /** Refuses a place that can't be written now, rather than after the measurement. */
  static OutputFile at(Path named) {
    OutputFile file = new OutputFile(named.toAbsolutePath().normalize());
    if (Files.exists(file.path) && !Files.isRegularFile(file.path)) {
      throw file.refusal("it is not a plain file");
    }
    try {
      Files.delete(
          Files.createTempFile(Files.createDirectories(file.path.resolveSibling("")), ".", ""));
    } catch (IOException e) {
      throw file.refusal(IoFailures.reason(e));
    }
    return file;
  }

  void write(String text) {
    try {
      if (Files.exists(path)) {
        JmpituneCommand.say("Kept the old file as " + Files.copy(path, unusedBackup()));
      }
      AtomicFiles.write(path, text.getBytes(UTF_8));
    } catch (IOException e) {
      throw refusal(IoFailures.reason(e));
    }
    System.out.println("Wrote " + path);
  }

  private Path unusedBackup() {
    int number = 1;
    while (Files.exists(Path.of(path + ".old" + number), LinkOption.NOFOLLOW_LINKS)) {
      number++;
    }
    return Path.of(path + ".old" + number);
  }

  private Refusal refusal(String reason) {
    return Refusal.badInput("cannot write " + path + ": " + reason + ". Name another file.");
  }
}
