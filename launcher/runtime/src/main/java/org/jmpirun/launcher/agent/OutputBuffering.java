package org.jmpirun.launcher.agent;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.survey.Scripts;
import org.jmpirun.launcher.survey.Wrappers;

/**
 * Tells whether a rank needs a terminal for its stdout. On a pipe, C and Python hold lines back and
 * lose them in a crash; on a terminal, bulk output is slower and tools format it for a screen.
 *
 * <p>It looks through wrappers, and into shell scripts. Whatever it does not know needs a terminal.
 */
final class OutputBuffering {
  private static final List<String> SYSTEM_FOLDERS = List.of("/usr/bin", "/bin");

  /** The system's tools that write at once, or have nothing to print until they are done. */
  private static final Set<String> TOOLS =
      wordsOf(
          "base64 basename bzip2 cat chmod cp date dd df dirname du gzip head hostname id ln ls"
              + " md5sum mkdir mktemp mv nproc printenv ps readlink rm seq sha256sum sleep sort"
              + " stat tail tar tee touch uname wc xz yes zcat zstd");

  /** A shell's own commands that run no other. A shell flushes after each. */
  private static final Set<String> BUILT_INS =
      wordsOf(
          ": [ [[ cd done echo exit export false fi for printf pwd read set test true ulimit umask unset wait");

  private static final Set<String> BEFORE_A_COMMAND =
      wordsOf("! { } do elif else exec if then until while");

  /** Scripts may run each other in a circle. */
  private static final int DEEPEST_SCRIPT = 3;

  private final SearchPath path;
  private final boolean mpiFlushes;

  private OutputBuffering(SearchPath path, boolean mpiFlushes) {
    this.path = path;
    this.mpiFlushes = mpiFlushes;
  }

  /**
   * Whether the rank could lose printed lines if its stdout were a pipe.
   *
   * @param mpiFlushes whether the job's programs are linked with MPICH or Intel MPI, which turn off
   *     C's buffer but not Python's
   */
  static boolean mayHoldLinesBack(RankCommand rank, boolean mpiFlushes) {
    List<String> words = new ArrayList<>(rank.arguments());
    words.set(0, rank.executable());
    try {
      SearchPath path = SearchPath.of(rank.environment(), RawPaths.of(rank.workingFolder()));
      return !new OutputBuffering(path, mpiFlushes).flushes(words, 0);
    } catch (InvalidPathException notUtf8) {
      return true;
    }
  }

  private boolean flushes(List<String> command, int depth) {
    List<String> words = withoutWrappers(command);
    if (words.isEmpty() || nameOf(words.getFirst()).equals("java")) {
      return true;
    }
    Optional<Path> file = path.find(words.getFirst());
    if (file.isEmpty()) {
      return false;
    }
    String name = nameOf(words.getFirst());
    if (TOOLS.contains(name) && SYSTEM_FOLDERS.contains(String.valueOf(file.get().getParent()))) {
      return true;
    }
    List<String> arguments = words.subList(1, words.size());
    if (Scripts.isShell(name)) {
      return shellFlushes(arguments, depth);
    }
    String text = Scripts.startOf(file.get());
    return Scripts.interpreter(text)
        .map(program -> Scripts.isShell(nameOf(program)) && scriptFlushes(text, arguments, depth))
        .orElse(mpiFlushes && depth == 0 && !Scripts.isPython(name));
  }

  private boolean shellFlushes(List<String> arguments, int depth) {
    if (arguments.size() >= 2 && arguments.getFirst().equals("-c")) {
      // Within a script, the quotes that held this text together are gone.
      return depth == 0
          && scriptFlushes(arguments.get(1), arguments.stream().skip(3).toList(), depth);
    }
    String text =
        arguments.isEmpty()
            ? ""
            : Scripts.startOf(path.workingFolder().resolve(arguments.getFirst()));
    return !text.isEmpty() && scriptFlushes(text, arguments.subList(1, arguments.size()), depth);
  }

  /** Quotes are not heeded, which can only make it find more commands than there are. */
  private boolean scriptFlushes(String text, List<String> arguments, int depth) {
    // After these, "$@" or a name may mean something else than it does here.
    if (depth == DEEPEST_SCRIPT
        || text.length() >= Scripts.BYTES_READ
        || text.contains("set --")
        || text.contains("()")) {
      return false;
    }
    for (String line : StringUtils.split(text.replace(">&", ">").replace("\\\n", " "), '\n')) {
      if (line.stripLeading().startsWith("#")) {
        continue;
      }
      for (String command : StringUtils.split(line, ";&|()`")) {
        List<String> words = commandWords(command, arguments);
        if (!words.isEmpty()
            && !BUILT_INS.contains(words.getFirst())
            && !flushes(words, depth + 1)) {
          return false;
        }
      }
    }
    return true;
  }

  private static List<String> commandWords(String command, List<String> arguments) {
    List<String> words = new ArrayList<>();
    for (String word : StringUtils.split(StringUtils.replaceChars(command, "\"'", ""))) {
      if (word.equals("$@")) {
        words.addAll(arguments);
      } else if (!words.isEmpty() || !(BEFORE_A_COMMAND.contains(word) || word.indexOf('=') > 0)) {
        words.add(word);
      }
    }
    return words;
  }

  /** Drops {@code taskset -c 0,1} and the like, with their options, numbers and variables. */
  private static List<String> withoutWrappers(List<String> words) {
    int first = 0;
    while (first < words.size()
        && (Wrappers.isWrapper(nameOf(words.get(first)))
            || (first > 0 && isSetting(words.get(first))))) {
      first++;
    }
    return words.subList(first, words.size());
  }

  private static boolean isSetting(String word) {
    return word.indexOf('=') > 0
        || word.startsWith("-")
        || StringUtils.containsOnly(word, "0123456789,.-sm");
  }

  private static String nameOf(String program) {
    return program.substring(program.lastIndexOf('/') + 1);
  }

  private static Set<String> wordsOf(String text) {
    return Set.of(StringUtils.split(text));
  }
}
