package org.jmpirun.launcher.plan;

import java.nio.file.Path;
import java.util.Map;
import org.jmpirun.launcher.survey.FileStamp;

/**
 * What ranks find in their working folder.
 *
 * @param inJobFolder whether they work in the job's folder
 * @param preloaded the head's files and folders, by the relative paths of their copies
 */
public record WorkingFiles(boolean inJobFolder, Map<String, FileStamp> preloaded) {
  /** Where in the job's folder an agent gets the copies. */
  public static final String PRELOADED = "preloaded";

  /** Where it gets the archives, whose contents join the copies. */
  public static final String ARCHIVES = "preloaded-archives";

  /** Whether it is a file such as {@code in.tar} or {@code in.tar.gz}, which Open MPI unpacks. */
  static boolean isArchive(FileStamp file) {
    return file.size() >= 0 && file.path().matches(".*\\.tar(\\.(gz|bz2?|xz|zst))?");
  }

  /** A relative path is kept, unless it leads out of the folder. Otherwise only the name is. */
  public static String copyOf(Path given) {
    Path plain = given.normalize();
    boolean inside = !plain.isAbsolute() && !plain.startsWith("..");
    return String.valueOf(inside ? plain : given.toAbsolutePath().normalize().getFileName());
  }
}
