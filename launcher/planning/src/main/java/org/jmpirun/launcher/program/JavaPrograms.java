package org.jmpirun.launcher.program;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.plan.JavaCommand;
import org.jmpirun.launcher.plan.ProgramRequest.Java;

/** Checks a Java program on the head, so that a fault is told once and not by every rank. */
final class JavaPrograms {
  /** A class file's major version is its Java release plus this. */
  private static final int CLASS_VERSION_OFFSET = 44;

  private final Path folder;
  private final String defaultClassPath;
  private final String libraries;
  private final Consumer<String> notices;

  JavaPrograms(Path folder, String defaultClassPath, String libraries, Consumer<String> notices) {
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
      return new Java("java", command, List.of(), 0, Optional.empty());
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
    return new Java(name, command, classPath.entries(mainClass), release, Optional.empty());
  }

  private Java ofSource(JavaCommand command) {
    List<String> entry = command.entry();
    ClassPath classPath = classPathOf(command);
    StringBuilder path = new StringBuilder(libraries);
    classPath.files().forEach(file -> path.append(':').append(file));
    SourceCompiler.Compiled compiled =
        SourceCompiler.compile(existing(entry.getFirst()), path.toString());
    List<String> compiledEntry = withFirst(compiled.mainClass(), entry.subList(1, entry.size()));
    return new Java(
        entry.getFirst(),
        new JavaCommand(command.options(), command.classPath(), compiledEntry),
        classPath.entries(compiled.mainClass()),
        Runtime.version().feature(),
        Optional.of(RawText.decode(compiled.jar())));
  }

  private ClassPath classPathOf(JavaCommand command) {
    ClassPath classPath = new ClassPath(command.classPath().orElse(defaultClassPath), folder);
    for (Path file : classPath.files()) {
      noticeRival(file, "mpi.PTP", "Intel MPI's Java API");
      noticeRival(file, "mpjbuf.Buffer", "MPJ Express");
    }
    return classPath;
  }

  private void noticeRival(Path file, String tellingClass, String api) {
    if (ClassPath.classHeader(file, tellingClass).isPresent()) {
      notices.accept(
          file
              + " holds "
              + api
              + ", another API in a package named mpi. Ranks get Open MPI's API instead: port a"
              + " program that uses the other one, or take it off the class path.");
    }
  }

  private Path existing(String name) {
    Path file = folder.resolve(name);
    if (!Files.exists(file)) {
      throw new Refusal(
          ExitCode.NOT_FOUND, "program " + file.normalize() + " not found. Check its path.");
    }
    return file;
  }

  private static List<String> withFirst(String first, List<String> rest) {
    List<String> words = new ArrayList<>(rest);
    words.addFirst(first);
    return List.copyOf(words);
  }
}
