package org.jmpirun.launcher.survey;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.SearchPath;

/** Looks through commands such as {@code env} and {@code numactl}, which run their arguments. */
public final class Wrappers {
  private static final Set<String> NAMES =
      Set.of(
          "chrt",
          "env",
          "hwloc-bind",
          "ionice",
          "nice",
          "nohup",
          "numactl",
          "setsid",
          "stdbuf",
          "taskset",
          "strace",
          "time",
          "timeout",
          "valgrind");

  private Wrappers() {}

  public static boolean isWrapper(String name) {
    return NAMES.contains(name);
  }

  /**
   * The program that a command runs in the end, as far as its words tell.
   *
   * @param executable the file behind the first word
   */
  static Path innermost(Path executable, List<String> words, SearchPath path) {
    Path program = executable;
    for (String word : words.subList(1, words.size())) {
      if (!isWrapper(String.valueOf(program.getFileName())) || changesLookup(program, word)) {
        break;
      }
      try {
        program = path.find(word).orElse(program);
      } catch (InvalidPathException notUtf8) { // Such a word is an argument of the wrapper.
      }
    }
    return program;
  }

  /** After such a word, the program or its libraries may not be the ones that we would find. */
  private static boolean changesLookup(Path wrapper, String word) {
    return wrapper.endsWith("env") && Stream.of("-", "LD_", "PATH=").anyMatch(word::startsWith);
  }
}
