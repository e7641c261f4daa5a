package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.TimedRun;

/**
 * Unpacks the archives of {@code --preload-files} inside the job's folder. From there {@link
 * PreloadedFiles} copies their contents, so that tar never writes among the user's files.
 */
final class PreloadedArchives {
  private static final Duration LIMIT = Duration.ofMinutes(10);
  private static final String CURE = ". Unpack it first, and name its files instead.";

  private PreloadedArchives() {}

  /** Neither folder need exist. */
  static void unpack(Path archives, Path target) {
    if (!Files.isDirectory(archives)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(archives)) {
      Files.createDirectories(target);
      for (Path archive : tree.filter(Files::isRegularFile).sorted().toList()) {
        TimedRun tar = extract(archive, target);
        makeRemovable(target);
        if (!tar.succeeded()) {
          throw Refusal.cannotLaunch(
              "--preload-files cannot unpack "
                  + archives.relativize(archive)
                  + ": "
                  + tar.err().lines().findFirst().orElse("tar did not finish")
                  + CURE);
        }
      }
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "--preload-files cannot unpack an archive: " + IoFailures.reason(e) + CURE);
    }
  }

  /** With -k, a name that two sources share is an error. With -o, root does not give files away. */
  private static TimedRun extract(Path archive, Path target) throws IOException {
    ProcessBuilder tar = new ProcessBuilder("tar", "-xkof", archive.toAbsolutePath().toString());
    return TimedRun.of(tar.directory(target.toFile()), LIMIT);
  }

  /** An archive's read-only folders would outlast the job. */
  private static void makeRemovable(Path target) throws IOException {
    try (Stream<Path> tree = Files.walk(target)) {
      tree.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
          .forEach(folder -> folder.toFile().setWritable(true));
    }
  }
}
