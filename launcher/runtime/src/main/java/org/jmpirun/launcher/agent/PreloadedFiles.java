package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Secrets;

/**
 * The copies of {@code --preload-files} in the ranks' working folders. No file of the user's is
 * overwritten, and a copy that a rank has changed is not removed.
 */
final class PreloadedFiles {
  private record Copy(Path source, Path target) {}

  private final Path received;
  private final List<Copy> copies = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();

  /** The folder has what the head sent, and need not exist. */
  PreloadedFiles(Path received) {
    this.received = received;
  }

  void copyTo(Path workingFolder) {
    if (!Files.isDirectory(received)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(received)) {
      for (Path source : tree.skip(1).toList()) {
        Path target = workingFolder.resolve(received.relativize(source));
        if (Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
          createFolder(target);
        } else {
          place(new Copy(source, target));
        }
      }
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot preload files into "
              + workingFolder
              + ": "
              + IoFailures.reason(e)
              + ". Name another folder with --wdir.");
    }
  }

  void removeUnchanged() {
    for (Copy copy : copies) {
      if (isIntact(copy)) {
        copy.target.toFile().delete();
      }
    }
    // A folder in which a rank left files stays.
    folders.reversed().forEach(folder -> folder.toFile().delete());
  }

  private void place(Copy copy) throws IOException {
    if (copies.contains(copy)) {
      return;
    }
    if (!Files.exists(copy.target, LinkOption.NOFOLLOW_LINKS)) {
      // Hosts may share the folder, and must not see each other's copy half written.
      Path partial = copy.target.resolveSibling(".jmpirun-" + Secrets.create());
      try {
        Files.copy(copy.source, partial, LinkOption.NOFOLLOW_LINKS);
        Files.move(partial, copy.target);
        copies.add(copy);
        return;
      } catch (FileAlreadyExistsException byAnotherHost) {
        // It is compared below.
      } finally {
        Files.deleteIfExists(partial);
      }
    }
    if (!isIntact(copy)) {
      throw Refusal.cannotLaunch(
          "--preload-files would overwrite "
              + copy.target
              + ", which differs. Remove it, or name another folder with --wdir.");
    }
  }

  private void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      createFolder(folder.resolveSibling(""));
      folders.add(Files.createDirectories(folder));
    }
  }

  private static boolean isIntact(Copy copy) {
    try {
      return Files.isSymbolicLink(copy.source)
          ? Files.readSymbolicLink(copy.source).equals(Files.readSymbolicLink(copy.target))
          : Files.mismatch(copy.source, copy.target) < 0;
    } catch (IOException goneOrNoFile) {
      return false;
    }
  }
}
