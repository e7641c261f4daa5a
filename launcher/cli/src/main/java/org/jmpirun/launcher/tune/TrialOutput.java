package org.jmpirun.launcher.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the latest job printed. */
record TrialOutput(Path outFile, Path errFile) {
  private static final int LAST_BYTES = 8 << 10;
  private static final int LAST_LINES = 12;

  void capture(ProcessBuilder job) {
    job.redirectOutput(outFile.toFile()).redirectError(errFile.toFile());
  }

  String out() {
    return tail(outFile, Integer.MAX_VALUE);
  }

  /**
   * The end of both streams, since programs put their errors on either. It continues a message that
   * already holds the cause.
   */
  String lastWords(String cause) {
    return lastLines("stdout", outFile, cause) + lastLines("stderr", errFile, cause);
  }

  private static String lastLines(String stream, Path file, String cause) {
    List<String> lines =
        tail(file, LAST_BYTES)
            .lines()
            .filter(line -> !line.isBlank())
            .filter(line -> cause.lines().noneMatch(told -> line.equals("jmpirun: " + told)))
            .toList();
    return lines.isEmpty()
        ? ""
        : lines.stream()
            .skip(Math.max(0, lines.size() - LAST_LINES))
            .collect(joining("\n  ", "\nIts " + stream + " ended with:\n  ", ""));
  }

  private static String tail(Path file, int bytes) {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - bytes));
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
