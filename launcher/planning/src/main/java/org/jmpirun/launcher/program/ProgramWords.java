package org.jmpirun.launcher.program;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.plan.JavaApi;
import org.jmpirun.launcher.plan.JavaCommand;
import org.jmpirun.launcher.plan.ProgramRequest;
import org.jmpirun.launcher.survey.FileStamp;
import org.jmpirun.launcher.survey.ProgramQuery;
import org.jmpirun.launcher.survey.Wrappers;

/**
 * One program as it was typed.
 *
 * @param words the program and its arguments
 * @param environment the variables for this program alone
 * @param unset patterns of the job's variables that it doesn't get
 * @param searchPath folders to search for it before the PATH; may be empty
 * @param preload whether to send it to hosts that lack it
 */
public record ProgramWords(
    List<String> words,
    OptionalInt ranks,
    Optional<String> classPath,
    List<String> jvmOptions,
    Optional<JavaApi> api,
    Optional<String> workingFolder,
    Map<String, String> environment,
    List<String> unset,
    String searchPath,
    boolean preload) {

  /**
   * Tells what kind of program this is, and checks what the head can.
   *
   * @param libraries the class path of the bindings
   */
  public ProgramRequest resolve(
      Map<String, String> jobEnvironment, String libraries, Consumer<String> notices) {
    Path folder =
        RawPaths.workingFolder().resolve(RawPaths.of(workingFolder.orElse(""))).normalize();
    Map<String, String> visible = new HashMap<>(jobEnvironment);
    visible.putAll(environment);
    SearchPath path = SearchPath.of(visible, folder).after(searchPath);
    String defaultPath = visible.getOrDefault("CLASSPATH", ".");
    JavaPrograms programs = new JavaPrograms(folder, defaultPath, libraries, api, notices);
    String first = words.getFirst();
    boolean isJar = classPath.isEmpty() && first.toLowerCase(Locale.ROOT).endsWith(".jar");
    if (isJar || classPath.isPresent() || first.endsWith(".java") || isBareClass(programs, path)) {
      JavaCommand command = command(isJar ? List.of("-jar") : List.of(), words);
      return request(
          folder, List.of(), Optional.empty(), Optional.of(programs.resolve(command, true)));
    }
    if (first.endsWith(".class")) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          first + " is a class file. Name its folder and its class, as in: jmpirun -cp . pkg.Main");
    }
    int java = Wrappers.indexOfJava(words, path);
    if (java < 0) {
      return new ProgramRequest(
          ranks,
          query(folder, words, Optional.empty(), toSend(path)),
          Optional.empty(),
          jvmOptions,
          api);
    }
    JavaCommand command = command(List.of(), words.subList(java + 1, words.size()));
    return request(
        folder,
        words.subList(0, java),
        Optional.of(words.get(java)).filter(name -> name.contains("/")),
        Optional.of(programs.resolve(command, false)));
  }

  /** mpjrun.sh takes a class by its name alone. A program of that name comes first. */
  private boolean isBareClass(JavaPrograms programs, SearchPath path) {
    String name = words.getFirst();
    return name.chars()
            .allMatch(c -> c == '.' || c == '_' || (c < 128 && Character.isLetterOrDigit(c)))
        && !name.startsWith(".")
        && path.find(name).isEmpty()
        && !SearchPath.isRunnable(path.workingFolder().resolve(name))
        && programs.isClass(name);
  }

  private JavaCommand command(List<String> mode, List<String> rest) {
    List<String> all = new ArrayList<>(jvmOptions);
    classPath.ifPresent(path -> all.addAll(List.of("-cp", path)));
    all.addAll(mode);
    all.addAll(rest);
    return JavaCommand.parse(all);
  }

  private ProgramRequest request(
      Path folder, List<String> command, Optional<String> jvm, Optional<ProgramRequest.Java> java) {
    return new ProgramRequest(
        ranks, query(folder, command, jvm, Optional.empty()), java, jvmOptions, api);
  }

  private ProgramQuery query(
      Path folder, List<String> command, Optional<String> jvm, Optional<FileStamp> sent) {
    return new ProgramQuery(
        command,
        jvm,
        RawPaths.text(folder),
        workingFolder.isPresent(),
        environment,
        unset,
        searchPath,
        sent);
  }

  /** The working folder may exist only on other hosts, so the current one is tried too. */
  private Optional<FileStamp> toSend(SearchPath path) {
    if (!preload) {
      return Optional.empty();
    }
    String name = words.getFirst();

    return Optional.of(
        Stream.concat(
                path.candidates(name).stream(),
                Stream.of(
                    path.workingFolder().resolve(name), RawPaths.workingFolder().resolve(name)))
            .filter(SearchPath::isRunnable)
            .findFirst()
            .flatMap(file -> FileStamp.of(file.normalize().toString(), ""))
            .orElseThrow(
                () ->
                    new Refusal(
                        ExitCode.NOT_FOUND,
                        "--preload-binary finds no program \""
                            + name
                            + "\" on this host to send. Check its path.")));
  }
}
