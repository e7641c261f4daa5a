package org.jmpirun.launcher.job.console;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The files that the head writes ranks' output to, each named by a {@link RankPattern}.
 *
 * @param copy whether output that goes to a file is printed too
 */
public record OutputFiles(Optional<String> stdout, Optional<String> stderr, boolean copy) {
  public static final OutputFiles NONE = patterns(Optional.empty(), Optional.empty());

  /** {@code rank.3.out} and {@code rank.3.err}. */
  public static OutputFiles folder(Path folder) {
    return patterns(within(folder, "rank.%r.out"), within(folder, "rank.%r.err"));
  }

  /** Open MPI's shape: {@code 1/rank.03/stdout} and {@code 1/rank.03/stderr}. */
  public static OutputFiles openMpi(Path folder, boolean copy) {
    Optional<String> pattern = within(folder, "%G/rank.%R/%s");
    return new OutputFiles(pattern, pattern, copy);
  }

  /** Open MPI 5's shape: {@code STEM.1.03.out} and {@code STEM.1.03.err}. */
  public static OutputFiles withStem(Path stem, boolean copy) {
    return new OutputFiles(
        Optional.of(literal(stem) + ".%G.%R.out"), Optional.of(literal(stem) + ".%G.%R.err"), copy);
  }

  /** All output in one file. */
  public static OutputFiles single(Path file) {
    return patterns(Optional.of(literal(file)), Optional.of(literal(file)));
  }

  public static OutputFiles patterns(Optional<String> stdout, Optional<String> stderr) {
    return new OutputFiles(stdout, stderr, false);
  }

  private static Optional<String> within(Path folder, String pattern) {
    return Optional.of(literal(folder) + "/" + pattern);
  }

  private static String literal(Path path) {
    return path.toAbsolutePath().toString().replace("%", "%%");
  }
}
