package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.RANK_SET;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;

import java.nio.file.Path;
import org.jmpirun.launcher.model.RankSet;

/** The options about the ranks' input and output. */
public final class StreamOptions {
  public static final OptionGroup GROUP = new OptionGroup("Input and output");
  public static final Option<RankSet> STDIN =
      GROUP.add(
          "--stdin RANKS",
          RANK_SET,
          "Who gets standard input: a list such as 1,4-6, all or none. Default: rank 0.");
  public static final Option<Boolean> LABEL =
      GROUP
          .add("-l --label --prepend-rank", SWITCH, "Put the rank before each line.")
          .answers("label");
  public static final Option<String> LABEL_FORMAT =
      GROUP
          .add(
              "--label-format PATTERN",
              TEXT,
              "Put this before each line: %r is the rank, %h the host, %s the stream.")
          .answers("label");
  public static final Option<Path> OUTPUT_FOLDER =
      GROUP.add("--output-dir DIR", PATH, "Write each rank's output to files here.");
  public static final Option<String> OUTPUT_TREE =
      GROUP.add(
          "--output-tree DIR[:nocopy]",
          TEXT,
          "Print the output and copy it to DIR/1/rank.N/stdout and stderr, as Open MPI does.");
  public static final Option<String> OUTPUT_PATTERN =
      GROUP.add(
          "--output-pattern PATTERN",
          TEXT,
          "Write each rank's stdout to this file, with the codes of --label-format.");
  public static final Option<String> ERROR_PATTERN =
      GROUP.add("--error-pattern PATTERN", TEXT, "Write each rank's stderr to this file.");

  private StreamOptions() {}
}
