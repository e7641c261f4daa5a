package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.Optional;
import org.jmpirun.tuning.file.OldSearchFile;
import org.jmpirun.tuning.file.TuningFile;

/** The file that a job is tuned by. */
public sealed interface Found {
  Path path();

  /**
   * One of ours.
   *
   * @param beneath the shipped file that the content includes, under an {@link OldSearchFile}
   */
  record Text(Path path, TuningFile content, Optional<Path> beneath) implements Found {}

  /**
   * One of Intel's, which is passed on unread.
   *
   * @param accepted whether Intel MPI was seen to load it
   */
  record IntelBinary(Path path, boolean accepted) implements Found {}
}
