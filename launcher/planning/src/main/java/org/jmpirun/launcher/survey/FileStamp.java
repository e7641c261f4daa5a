package org.jmpirun.launcher.survey;

import java.io.File;
import java.util.Optional;

/**
 * Enough about one of the head's files or folders for a host to tell whether it sees the same one.
 *
 * @param member the file that a folder is known by; if empty, its path alone must do
 */
public record FileStamp(String path, String member, long size, long modifiedSeconds) {
  /** Empty if there is no such file. */
  public static Optional<FileStamp> of(String path, String member) {
    File file = new File(path, member);
    if (file.isDirectory()) {
      return Optional.of(new FileStamp(path, member, -1, 0));
    }
    return file.canRead()
        ? Optional.of(new FileStamp(path, member, file.length(), file.lastModified() / 1000))
        : Optional.empty();
  }

  boolean isSeenHere() {
    return of(path, member)
        .filter(here -> here.size == size && here.modifiedSeconds == modifiedSeconds)
        .isPresent();
  }
}
