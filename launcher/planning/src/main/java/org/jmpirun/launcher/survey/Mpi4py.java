package org.jmpirun.launcher.survey;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jmpirun.base.ProcessBuilders;
import org.jmpirun.base.SearchPath;
import org.jmpirun.base.TimedRun;

/** Finds the part of a Python program that is linked with an MPI library. */
final class Mpi4py {
  private static final Duration LIMIT = Duration.ofSeconds(20);

  /** Imports nothing of mpi4py. A build that picks its library as it loads has no such file. */
  private static final String QUESTION =
      """
      from importlib import machinery, util
      folders = util.find_spec('mpi4py').submodule_search_locations
      print(machinery.PathFinder.find_spec('MPI', folders).origin)
      """;

  private Mpi4py() {}

  /**
   * The extension module {@code mpi4py.MPI}, if the program is Python and plainly imports mpi4py.
   *
   * @param words the whole command, with any wrappers before the program
   */
  static Optional<Path> extension(
      Path program, List<String> words, Map<String, String> environment, SearchPath path) {
    try {
      String text = Scripts.startOf(program);
      Optional<Path> python =
          Scripts.interpreter(text)
              .flatMap(path::find)
              .or(() -> Optional.of(program))
              .filter(file -> Scripts.isPython(String.valueOf(file.getFileName())));
      if (python.isEmpty() || changesModulePath(words)) {
        return Optional.empty();
      }
      boolean used = imports(text) || words.stream().anyMatch(word -> uses(word, path));
      return used ? ask(python.get(), environment, path.workingFolder()) : Optional.empty();
    } catch (IOException | InvalidPathException unknown) {
      return Optional.empty();
    }
  }

  private static boolean changesModulePath(List<String> words) {
    return words.stream().anyMatch(word -> word.startsWith("PYTHON") || word.matches("-[EIsS]"));
  }

  /** A word may be the value of {@code -m} or {@code -c}, or name the script. */
  private static boolean uses(String word, SearchPath path) {
    return word.matches("(-m)?mpi4py(\\.\\w+)?")
        || imports(word)
        || (word.endsWith(".py") && imports(Scripts.startOf(path.workingFolder().resolve(word))));
  }

  private static boolean imports(String source) {
    return Pattern.compile("(?m)^[^#\n]*\\b(import|from) +mpi4py\\b").matcher(source).find();
  }

  private static Optional<Path> ask(Path python, Map<String, String> environment, Path folder)
      throws IOException {
    ProcessBuilder builder =
        ProcessBuilders.of(List.of(python.toString(), "-c", QUESTION), environment);
    TimedRun run = TimedRun.of(builder.directory(folder.toFile()), LIMIT);
    return run.succeeded() ? Optional.of(folder.resolve(run.out().strip())) : Optional.empty();
  }
}
