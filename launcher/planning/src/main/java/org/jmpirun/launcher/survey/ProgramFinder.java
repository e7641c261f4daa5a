package org.jmpirun.launcher.survey;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;

/** Looks up a program and its JVM on this host, as a shell would. */
final class ProgramFinder {
  private final SearchPath path;
  private final Path folder;

  ProgramFinder(Map<String, String> environment, Path folder) {
    this(SearchPath.of(environment, folder));
  }

  private ProgramFinder(SearchPath path) {
    this.path = path;
    folder = path.workingFolder();
  }

  static ProgramSurvey survey(ProgramQuery query, Map<String, String> jobEnvironment, Jvm jobJvm) {
    Map<String, String> environment = new HashMap<>(jobEnvironment);
    environment.putAll(query.environment());
    try {
      ProgramFinder finder =
          new ProgramFinder(
              SearchPath.of(environment, workingFolder(query, environment))
                  .after(query.searchPath()));
      Optional<Path> executable =
          query.sent().isPresent()
              ? query.sent().filter(FileStamp::isSeenHere).map(file -> Path.of(file.path()))
              : query.words().stream().findFirst().map(finder::executable);
      return new ProgramSurvey.Found(
          executable.map(RawPaths::text),
          executable.map(file -> RawPaths.text(finder.innermost(file, query.words(), environment))),
          RawPaths.text(finder.folder),
          query.jvm().map(finder::jvm).orElse(jobJvm),
          executable.flatMap(file -> finder.scriptJvm(file, query.words())));
    } catch (Refusal refusal) {
      return new ProgramSurvey.Unusable(refusal.exitCode(), refusal.getMessage());
    } catch (InvalidPathException e) {
      return new ProgramSurvey.Unusable(
          ExitCode.NOT_FOUND, e.getInput() + " is not a UTF-8 name. Use a link that is.");
    }
  }

  /** The JVM that a {@code java} program or a JDK's folder stands for. */
  Jvm jvm(String name) {
    Path inJdk = folder.resolve(name).resolve("bin/java");
    return Jvm.at(Files.isRegularFile(inJdk) ? inJdk : executable(name));
  }

  private static Path workingFolder(ProgramQuery query, Map<String, String> environment) {
    Path folder = RawPaths.of(query.workingFolder());
    if (Files.isDirectory(folder) && Files.isExecutable(folder)) {
      return folder;
    }
    if (query.folderRequired()) {
      throw Refusal.badInput("cannot enter the working folder " + folder + ". Check --wdir.");
    }
    Path home = RawPaths.of(environment.getOrDefault("HOME", "/"));
    return Files.isDirectory(home) ? home : Path.of("/");
  }

  private Path executable(String name) {
    List<Path> candidates = new ArrayList<>(path.candidates(name));
    // Like the other launchers, and unlike a shell, we try the working folder last.
    candidates.add(folder.resolve(RawPaths.of(name)));
    Optional<Path> found = candidates.stream().filter(SearchPath::isRunnable).findFirst();
    if (found.isPresent()) {
      return found.get();
    }
    for (Path candidate : candidates) {
      if (!name.isEmpty() && Files.exists(candidate)) {
        String cure = Files.isDirectory(candidate) ? "it is a folder." : "run chmod +x on it.";
        throw new Refusal(
            ExitCode.NOT_RUNNABLE, candidate.normalize() + " is not executable: " + cure);
      }
    }
    String where = name.contains("/") ? "" : " on the PATH or in " + folder;
    throw new Refusal(
        ExitCode.NOT_FOUND, "program \"" + name + "\" not found" + where + ". Check its path.");
  }

  private Path innermost(Path executable, List<String> words, Map<String, String> environment) {
    Path program = Wrappers.innermost(executable, words, path);
    return Mpi4py.extension(program, words, environment, path).orElse(program);
  }

  private Optional<Jvm> scriptJvm(Path executable, List<String> words) {
    String start = Scripts.startOf(executable);
    boolean isScript = start.startsWith("#!");
    if (!isScript && !Scripts.isShell(executable.getFileName().toString())) {
      return Optional.empty();
    }
    String text = String.join(" ", words) + "\n" + (isScript ? start : scriptOfShell(words));
    return runsJavaFromThePath(text) ? path.find("java").map(Jvm::at) : Optional.empty();
  }

  private String scriptOfShell(List<String> words) {
    boolean namesScript = words.size() > 1 && !words.get(1).startsWith("-");
    return namesScript ? Scripts.startOf(folder.resolve(RawPaths.of(words.get(1)))) : "";
  }

  /** A script that sets its own PATH is trusted to know its Java. */
  private static boolean runsJavaFromThePath(String text) {
    return text.contains("java ")
        && Pattern.compile("(?m)^([^#\n]*[\\s;&|(])?java +[-$\"A-Z]").matcher(text).find()
        && !Pattern.compile("(?m)\\bPATH=|\\b(module|source) |^\\s*\\. ").matcher(text).find();
  }
}
