package org.jmpirun.launcher.survey;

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

  /** These run their arguments too, but only a JVM is looked for among them. */
  private static final Set<String> TOOLS =
      Set.of("gdb", "likwid-pin", "ltrace", "ncu", "nsys", "perf", "prlimit", "setarch");

  private Wrappers() {}

  public static boolean isWrapper(String name) {
    return NAMES.contains(name);
  }

  /** The place of the {@code java} that a command runs, by itself or through wrappers; else -1. */
  public static int indexOfJava(List<String> words, SearchPath path) {
    boolean afterTool = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String name = baseName(word);
      if (name.equals("java") && !word.contains("=") && !word.startsWith("-")) {
        return i;
      }
      // A tool's own words may be on the PATH too, as in "perf stat" or "strace -e write".
      boolean isProgram =
          i == 0 || ((!afterTool || word.contains("/")) && path.find(word).isPresent());
      afterTool |= TOOLS.contains(name) || name.equals("strace");
      if (isProgram && !isWrapper(name) && !TOOLS.contains(name)) {
        break; // A later "java" is an argument of this program.
      }
    }
    return -1;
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
      program = path.find(word).orElse(program);
    }
    return program;
  }

  /** After such a word, the program or its libraries may not be the ones that we would find. */
  private static boolean changesLookup(Path wrapper, String word) {
    return wrapper.endsWith("env") && Stream.of("-", "LD_", "PATH=").anyMatch(word::startsWith);
  }

  private static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
