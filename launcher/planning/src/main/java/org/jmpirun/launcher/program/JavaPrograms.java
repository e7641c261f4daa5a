package org.jmpirun.launcher.program;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.plan.JavaApi;
import org.jmpirun.launcher.plan.JavaCommand;
import org.jmpirun.launcher.plan.ProgramRequest.Java;

/** Checks a Java program on the head, so that a fault is told once and not by every rank. */
final class JavaPrograms {
  /** A class file's major version is its Java release plus this. */
  private static final int CLASS_VERSION_OFFSET = 44;

  /** Gives an MPJ program the arguments that MPJ Express puts before its own. */
  private static final String MPJ_MAIN = "org.jmpirun.mpj.MpjMain";

  private final Path folder;
  private final String defaultClassPath;
  private final String libraries;
  private final Optional<JavaApi> chosenApi;
  private final Consumer<String> notices;

  JavaPrograms(
      Path folder,
      String defaultClassPath,
      String libraries,
      Optional<JavaApi> chosenApi,
      Consumer<String> notices) {
    this.chosenApi = chosenApi;
    this.folder = folder;
    this.defaultClassPath = defaultClassPath;
    this.libraries = libraries;
    this.notices = notices;
  }

  /**
   * Turns any form of the java command into a main class on a class path, where it can.
   *
   * @param mustExist false where the classes may be on the other hosts alone
   */
  Java resolve(JavaCommand command, boolean mustExist) {
    List<String> entry = command.entry();
    String first = entry.isEmpty() ? "-" : entry.getFirst();
    if (first.equals("-jar") && entry.size() > 1) {
      return ofJar(command, entry.get(1), entry.subList(2, entry.size()));
    }
    if (first.startsWith("-") || first.startsWith("@") || command.options().contains("--source")) {
      return new Java("java", command, List.of(), 0, Optional.empty(), chosenApi);
    }
    return first.endsWith(".java") ? ofSource(command) : ofClass(first, command, mustExist);
  }

  private Java ofJar(JavaCommand command, String jar, List<String> arguments) {
    Attributes manifest;
    try {
      manifest = ClassPath.manifestOf(existing(jar));
    } catch (IOException e) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          "cannot read " + jar + " as a jar: " + IoFailures.reason(e) + ". Build it again.");
    }
    String mainClass = manifest.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          jar + " has no Main-Class in its manifest. Name one: jmpirun -cp " + jar + " pkg.Main");
    }
    List<String> options = new ArrayList<>(command.options());
    options.addAll(moduleOptions(manifest, "Add-Opens", "--add-opens="));
    options.addAll(moduleOptions(manifest, "Add-Exports", "--add-exports="));
    List<String> entry = withFirst(mainClass.strip(), arguments);
    return ofClass(jar, new JavaCommand(options, Optional.of(jar), entry), true);
  }

  /** The JVM obeys these attributes only under -jar, which would shut out the bindings. */
  private static List<String> moduleOptions(Attributes manifest, String attribute, String option) {
    String packages = manifest.getValue(attribute);
    return packages == null || packages.isBlank()
        ? List.of()
        : List.of(packages.strip().split(" +", -1)).stream()
            .map(name -> option + name + "=ALL-UNNAMED")
            .toList();
  }

  private Java ofClass(String name, JavaCommand command, boolean mustExist) {
    String mainClass = command.entry().getFirst();
    ClassPath classPath = classPathOf(command);
    Optional<byte[]> header =
        classPath.files().stream()
            .flatMap(file -> ClassPath.classHeader(file, mainClass).stream())
            .findFirst();
    if (header.isEmpty() && mustExist) {
      String path = command.classPath().orElse(defaultClassPath);
      throw new Refusal(
          ExitCode.NOT_FOUND,
          "main class " + mainClass + " not found in " + path + ". Check its name and package.");
    }
    int release = header.map(b -> ByteBuffer.wrap(b).getChar(6) - CLASS_VERSION_OFFSET).orElse(0);
    Optional<JavaApi> api = apiOf(mainClass, Map.of(), classPath);
    return new Java(
        name,
        startedFor(api, command),
        classPath.entries(mainClass),
        release,
        Optional.empty(),
        api);
  }

  private Java ofSource(JavaCommand command) {
    List<String> entry = command.entry();
    ClassPath classPath = classPathOf(command);
    StringBuilder userPath = new StringBuilder();
    classPath.files().forEach(file -> userPath.append(':').append(file));
    String mpj = Installation.current().home().resolve("lib").resolve(JavaApi.MPJ_JAR).toString();
    List<String> paths =
        chosenApi.map(List::of).orElse(List.of(JavaApi.values())).stream()
            .map(api -> (api == JavaApi.MPJ ? mpj : libraries) + userPath)
            .toList();
    SourceCompiler.Compiled compiled =
        SourceCompiler.compile(existing(entry.getFirst()), paths, command.compilerOptions());
    Optional<JavaApi> api =
        compiled.classPath().startsWith(mpj)
            ? Optional.of(JavaApi.MPJ)
            : apiOf(compiled.mainClass(), compiled.classes(), classPath);
    List<String> compiledEntry = withFirst(compiled.mainClass(), entry.subList(1, entry.size()));
    return new Java(
        entry.getFirst(),
        startedFor(api, new JavaCommand(command.options(), command.classPath(), compiledEntry)),
        classPath.entries(compiled.mainClass()),
        Runtime.version().feature(),
        Optional.of(RawText.decode(compiled.jar())),
        api);
  }

  /** Where the classes don't tell, as when they are loaded by name, MPJ Express's own jar does. */
  private Optional<JavaApi> apiOf(
      String mainClass, Map<String, byte[]> compiled, ClassPath classPath) {
    return chosenApi
        .or(() -> ApiDetector.detect(mainClass, compiled, classPath.files()))
        .or(
            () ->
                classPath.files().stream()
                    .filter(file -> holds(file, "mpjbuf.Buffer"))
                    .findAny()
                    .map(_ -> JavaApi.MPJ));
  }

  private static JavaCommand startedFor(Optional<JavaApi> api, JavaCommand command) {
    return api.equals(Optional.of(JavaApi.MPJ))
        ? new JavaCommand(
            command.options(), command.classPath(), withFirst(MPJ_MAIN, command.entry()))
        : command;
  }

  /** Whether a word names a class on the default class path. */
  boolean isClass(String word) {
    return new ClassPath(defaultClassPath, folder)
        .files().stream().anyMatch(file -> holds(file, word));
  }

  private ClassPath classPathOf(JavaCommand command) {
    ClassPath classPath = new ClassPath(command.classPath().orElse(defaultClassPath), folder);
    for (Path file : classPath.files()) {
      if (holds(file, "mpi.PTP")) {
        notices.accept(
            file
                + " holds Intel MPI's Java API, another API in a package named mpi. Ranks get Open MPI's API instead: port a"
                + " program that uses the other one, or take it off the class path.");
      }
    }
    return classPath;
  }

  private static boolean holds(Path file, String className) {
    return ClassPath.classHeader(file, className).isPresent();
  }

  private Path existing(String name) {
    Path file = folder.resolve(name);
    if (!Files.exists(file)) {
      throw new Refusal(
          ExitCode.NOT_FOUND, "program " + file.normalize() + " not found. Check its path.");
    }
    if (!file.toFile().exists()) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          "Java cannot open "
              + name
              + ", since its folder's name is not UTF-8. Move it to one that is.");
    }
    return file;
  }

  private static List<String> withFirst(String first, List<String> rest) {
    List<String> words = new ArrayList<>(rest);
    words.addFirst(first);
    return List.copyOf(words);
  }
}
