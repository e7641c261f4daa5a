package org.jmpirun.launcher.program;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.plan.JavaApi;
import org.jmpirun.launcher.plan.JavaCommand;
import org.jmpirun.launcher.plan.ProgramRequest;
import org.jmpirun.launcher.survey.ProgramQuery;

/**
 * One program as it was typed.
 *
 * @param words the program and its arguments
 * @param environment the variables for this program alone
 */
public record ProgramWords(
    List<String> words,
    OptionalInt ranks,
    Optional<String> classPath,
    List<String> jvmOptions,
    Optional<JavaApi> api,
    Optional<String> workingFolder,
    Map<String, String> environment) {

  /** Programs that run the command in their arguments, so that a "java" there is a JVM. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "taskset",
          "numactl",
          "hwloc-bind",
          "likwid-pin",
          "env",
          "nice",
          "ionice",
          "chrt",
          "time",
          "timeout",
          "stdbuf",
          "nohup",
          "setarch",
          "prlimit",
          "strace",
          "ltrace",
          "perf",
          "gdb",
          "valgrind",
          "nsys",
          "ncu");

  /**
   * Tells what kind of program this is, and checks what the head can.
   *
   * @param libraries the class path of the bindings
   */
  public ProgramRequest resolve(
      Map<String, String> jobEnvironment, String libraries, Consumer<String> notices) {
    Path folder = RawPaths.workingFolder().resolve(workingFolder.orElse("")).normalize();
    String defaultPath =
        environment.getOrDefault("CLASSPATH", jobEnvironment.getOrDefault("CLASSPATH", "."));
    JavaPrograms programs = new JavaPrograms(folder, defaultPath, libraries, api, notices);
    String first = words.getFirst();
    boolean isJar = classPath.isEmpty() && first.toLowerCase(Locale.ROOT).endsWith(".jar");
    if (isJar
        || classPath.isPresent()
        || first.endsWith(".java")
        || isBareClass(programs, folder, jobEnvironment)) {
      JavaCommand command = command(isJar ? List.of("-jar") : List.of(), words);
      return request(
          folder, List.of(), Optional.empty(), Optional.of(programs.resolve(command, true)));
    }
    if (first.endsWith(".class")) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          first + " is a class file. Name its folder and its class, as in: jmpirun -cp . pkg.Main");
    }
    int java = indexOfJava();
    if (java < 0) {
      return request(folder, words, Optional.empty(), Optional.empty());
    }
    JavaCommand command = command(List.of(), words.subList(java + 1, words.size()));
    return request(
        folder,
        words.subList(0, java),
        Optional.of(words.get(java)).filter(name -> name.contains("/")),
        Optional.of(programs.resolve(command, false)));
  }

  /** mpjrun.sh takes a class by its name alone. A program of that name comes first. */
  private boolean isBareClass(
      JavaPrograms programs, Path folder, Map<String, String> jobEnvironment) {
    Map<String, String> visible = new HashMap<>(jobEnvironment);
    visible.putAll(environment);
    String name = words.getFirst();
    return name.chars()
            .allMatch(c -> c == '.' || c == '_' || (c < 128 && Character.isLetterOrDigit(c)))
        && !name.startsWith(".")
        && SearchPath.of(visible, folder).find(name).isEmpty()
        && !SearchPath.isRunnable(folder.resolve(name))
        && programs.isClass(name);
  }

  private JavaCommand command(List<String> mode, List<String> rest) {
    List<String> all = new ArrayList<>(jvmOptions);
    classPath.ifPresent(path -> all.addAll(List.of("-cp", path)));
    all.addAll(mode);
    all.addAll(rest);
    return JavaCommand.parse(all);
  }

  private int indexOfJava() {
    int candidates = WRAPPERS.contains(baseName(words.getFirst())) ? words.size() : 1;
    for (int i = 0; i < candidates; i++) {
      String word = words.get(i);
      if (baseName(word).equals("java") && !word.contains("=") && !word.startsWith("-")) {
        return i;
      }
    }
    return -1;
  }

  private ProgramRequest request(
      Path folder, List<String> command, Optional<String> jvm, Optional<ProgramRequest.Java> java) {
    ProgramQuery query =
        new ProgramQuery(
            command, jvm, RawPaths.text(folder), workingFolder.isPresent(), environment);
    return new ProgramRequest(ranks, query, java, api);
  }

  private static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
