package org.jmpirun.launcher.job;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.wireup.RankId;

/** Writes ranks' output to their files, of which there may be more than a process can open. */
final class RankFiles {
  private static final int MOST_OPEN = 256;

  private final JobSettings settings;
  private final Worlds worlds;
  private final Path folder = Path.of("").toAbsolutePath();
  private final Map<Path, Labeller> created = new HashMap<>();
  private final LinkedHashMap<Path, OutputStream> open = new LinkedHashMap<>();

  /** Creates the first world's files, so that none holds an earlier job's output. */
  RankFiles(JobSettings settings, Worlds worlds) {
    this.settings = settings;
    this.worlds = worlds;
    boolean anyFiles =
        settings.files().stdout().isPresent() || settings.files().stderr().isPresent();
    for (int rank = 0; anyFiles && rank < worlds.size(0); rank++) {
      for (Event.Stream stream : Event.Stream.values()) {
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
  boolean write(Event.Output output) throws IOException {
    Optional<Path> file = fileOf(output.rank(), output.stream());
    if (file.isEmpty()) {
      return true;
    }
    byte[] bytes = create(file.get()).apply(output);
    stream(file.get()).write(bytes);
    return settings.files().copy();
  }

  void close() throws IOException {
    while (!open.isEmpty()) {
      open.pollFirstEntry().getValue().close();
    }
  }

  private Optional<Path> fileOf(RankId rank, Event.Stream stream) {
    return (stream == Event.Stream.STDOUT ? settings.files().stdout() : settings.files().stderr())
        .map(pattern -> folder.resolve(new RankPattern(pattern, worlds).expand(rank, stream)));
  }

  private Labeller create(Path file) throws IOException {
    Labeller labeller = created.get(file);
    if (labeller == null) {
      Files.createDirectories(file.resolveSibling(""));
      Files.write(file, new byte[0]);
      labeller = new Labeller(settings.label(), worlds);
      created.put(file, labeller);
    }
    return labeller;
  }

  private OutputStream stream(Path file) throws IOException {
    OutputStream stream = open.get(file);
    if (stream == null) {
      if (open.size() == MOST_OPEN) {
        open.pollFirstEntry().getValue().close();
      }
      stream = new FileOutputStream(file.toFile(), true);
    }
    open.putLast(file, stream);
    return stream;
  }
}
