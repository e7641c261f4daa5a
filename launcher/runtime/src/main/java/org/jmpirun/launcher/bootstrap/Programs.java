package org.jmpirun.launcher.bootstrap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;

/** Finds the program that reaches other hosts: the one that the user named, else the usual one. */
final class Programs {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

  /** Open MPI's way to list alternatives: {@code ssh -x : rsh}, or {@code ssh:rsh}. */
  private static final String OR = " : |(?<=^[a-z]{1,20}):";

  private final SearchPath searchPath;
  private final Optional<List<String>> named;
  private final List<String> arguments;

  Programs(BootstrapSettings settings, Map<String, String> environment) {
    String lsf = environment.containsKey("LSF_BINDIR") ? environment.get("LSF_BINDIR") + ":" : "";
    Path here = Path.of("").toAbsolutePath();
    searchPath = new SearchPath(lsf + SearchPath.of(environment, here).folders(), here);
    named = settings.program().map(this::firstInstalled);
    arguments = words(settings.programArguments().orElse(""));
  }

  /** Whether {@link #command} would run a program of this name. */
  boolean wouldRun(String usual) {
    return named
        .map(words -> Path.of(words.getFirst()).endsWith(usual))
        .orElseGet(() -> find(usual).isPresent());
  }

  /** The program's file, and the user's arguments for it. */
  List<String> command(String usual) {
    List<String> words = new ArrayList<>(named.orElseGet(() -> firstInstalled(usual)));
    words.addAll(arguments);
    return words;
  }

  private List<String> firstInstalled(String alternatives) {
    Optional<String> pathWithBlanks = find(alternatives);
    if (pathWithBlanks.isPresent()) {
      return List.of(pathWithBlanks.get());
    }
    for (String alternative : alternatives.split(OR, -1)) {
      List<String> words = new ArrayList<>(words(alternative));
      Optional<String> file = words.stream().findFirst().flatMap(this::find);
      if (file.isPresent()) {
        words.set(0, file.get());
        return words;
      }
    }
    throw Refusal.cannotLaunch(
        "cannot find "
            + alternatives
            + ", which is to start the other hosts. Put it on the PATH, or choose another"
            + " --bootstrap.");
  }

  private Optional<String> find(String program) {
    return searchPath.find(program).map(Path::toString);
  }

  private static List<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(m -> m.group(1) != null ? m.group(1) : m.group(2) != null ? m.group(2) : m.group(3))
        .toList();
  }
}
