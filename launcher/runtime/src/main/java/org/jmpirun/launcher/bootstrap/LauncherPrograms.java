package org.jmpirun.launcher.bootstrap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.launcher.scheduler.TaskLauncher;

/** Finds the program that reaches other hosts: the one that the user named, else the usual one. */
public final class LauncherPrograms {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

  /** Open MPI's way to list alternatives: {@code ssh -x : rsh}, or {@code ssh:rsh}. */
  private static final String OR = " : |(?<=^[a-z]{1,20}):";

  private final SearchPath searchPath;
  private final Optional<List<String>> named;
  private final List<String> arguments;
  private final boolean argumentsAreForSsh;

  public LauncherPrograms(BootstrapSettings settings, Map<String, String> environment) {
    StringJoiner folders = new StringJoiner(":");
    for (Scheduler scheduler : Scheduler.all()) {
      scheduler
          .taskLauncher()
          .flatMap(launcher -> launcher.programFolder(environment))
          .ifPresent(folders::add);
    }
    Path here = Path.of("").toAbsolutePath();
    searchPath =
        new SearchPath(folders.add(SearchPath.of(environment, here).folders()).toString(), here);
    named = settings.program().map(this::firstInstalled);
    arguments = words(settings.programArguments().orElse(""));
    argumentsAreForSsh = settings.argumentsAreForSsh();
  }

  /** Whether {@link #command} would run a program of this name. */
  public boolean wouldRun(String usual) {
    return named
        .map(words -> Path.of(words.getFirst()).endsWith(usual))
        .orElseGet(() -> find(usual).isPresent());
  }

  /** The program's file, and the user's arguments for it. */
  public List<String> command(String usual) {
    List<String> words = new ArrayList<>(named.orElseGet(() -> firstInstalled(usual)));
    words.addAll(arguments);
    return words;
  }

  public List<String> arguments() {
    return arguments;
  }

  /** The file of the task launcher's program, unless it is absent or the user named another. */
  public Optional<String> fileOf(TaskLauncher launcher) {
    return launcher.programs().stream()
        .filter(this::wouldRun)
        .findFirst()
        .map(usual -> command(usual).getFirst());
  }

  /** The task launcher's file, and those of the user's arguments that are meant for it. */
  public List<String> command(TaskLauncher launcher) {
    List<String> words = command(String.join(" : ", launcher.programs()));
    return argumentsAreForSsh ? words.subList(0, words.size() - arguments.size()) : words;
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
            + alternatives.replace(" : ", " or ")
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
