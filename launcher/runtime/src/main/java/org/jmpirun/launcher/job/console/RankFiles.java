package org.jmpirun.launcher.job.console;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.OpenFiles;
import org.jmpirun.launcher.protocol.AgentEvent;

/** Writes ranks' output to their files, of which there may be more than a process can open. */
final class RankFiles {
  private static final int MOST_OPEN = 256;

  private final long mostOpen = Math.min(MOST_OPEN, OpenFiles.forOutput());
  private final OutputFiles patterns;
  private final OutputFormat format;
  private final RankLocations locations;
  private final Set<Path> begun;
  private final Path folder = Path.of("").toAbsolutePath();
  private final Map<Path, LineFormatter> created = new HashMap<>();
  private final LinkedHashMap<Path, OutputStream> open = new LinkedHashMap<>();

  /**
   * Creates the first world's files, so that none holds an earlier job's output. Those in {@code
   * begun} are this job's already.
   */
  RankFiles(OutputFiles patterns, OutputFormat format, Set<Path> begun, RankLocations locations) {
    this.begun = begun;
    this.patterns = patterns;
    this.format = format;
    this.locations = locations;
    boolean anyFiles = patterns.stdout().isPresent() || patterns.stderr().isPresent();
    for (int rank = 0; anyFiles && rank < locations.size(0); rank++) {
      for (AgentEvent.Stream stream : AgentEvent.Stream.values()) {
        Optional<Path> file = fileOf(new RankId(0, rank), stream);
        try {
          if (file.isPresent()) {
            create(file.get());
          }
        } catch (IOException e) {
          throw Refusal.badInput(
              "cannot create the output file "
                  + file.orElseThrow()
                  + ": "
                  + IoFailures.reason(e)
                  + ". Name a folder that you can write to.");
        }
      }
    }
  }

  /** Returns whether the output is still to be printed. */
  boolean write(AgentEvent.Output output) throws IOException {
    Optional<Path> file = fileOf(output.rank(), output.stream());
    if (file.isEmpty()) {
      return true;
    }
    byte[] bytes = create(file.get()).apply(output);
    stream(file.get()).write(bytes);
    return patterns.copy();
  }

  /** Ends the files' documents. No output may follow. */
  void finish() throws IOException {
    for (Map.Entry<Path, LineFormatter> file : created.entrySet()) {
      byte[] closing = file.getValue().closing();
      if (closing.length > 0) {
        stream(file.getKey()).write(closing);
      }
    }
  }

  void close() throws IOException {
    while (!open.isEmpty()) {
      open.pollFirstEntry().getValue().close();
    }
  }

  private Optional<Path> fileOf(RankId rank, AgentEvent.Stream stream) {
    return (stream == AgentEvent.Stream.STDOUT ? patterns.stdout() : patterns.stderr())
        .map(pattern -> folder.resolve(new RankPattern(pattern, locations).expand(rank, stream)));
  }

  private LineFormatter create(Path file) throws IOException {
    LineFormatter formatter = created.get(file);
    if (formatter == null) {
      formatter = format.formatter(locations);
      Files.createDirectories(file.resolveSibling(""));
      if (begun.contains(file)) {
        endLine(file);
      }
      Files.write(
          file,
          formatter.opening(),
          StandardOpenOption.CREATE,
          begun.add(file) ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND);
      created.put(file, formatter);
    }
    return formatter;
  }

  /** A rank of the attempt before may have been killed within a line. */
  private static void endLine(Path file) throws IOException {
    if (Files.isRegularFile(file) && Files.size(file) > 0) {
      try (RandomAccessFile text = new RandomAccessFile(file.toFile(), "rw")) {
        text.seek(text.length() - 1);
        if (text.read() != '\n') {
          text.write('\n');
        }
      }
    }
  }

  private OutputStream stream(Path file) throws IOException {
    OutputStream stream = open.get(file);
    if (stream == null) {
      if (open.size() == mostOpen) {
        open.pollFirstEntry().getValue().close();
      }
      stream = new FileOutputStream(file.toFile(), true);
    }
    open.putLast(file, stream);
    return stream;
  }
}
