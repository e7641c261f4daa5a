package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.launcher.survey.FileStamp;
import org.jmpirun.launcher.survey.ProgramQuery;

/**
 * One of the programs on the command line.
 *
 * @param jvmOptions those that {@code -J} gave it
 * @param chosenApi the Java API that an option names
 */
public record ProgramRequest(
    OptionalInt ranks,
    ProgramQuery query,
    Optional<Java> java,
    List<String> jvmOptions,
    Optional<JavaApi> chosenApi) {
  /** The Java API that it uses, if that is known. */
  Optional<JavaApi> api() {
    return java.isPresent() ? java.get().api() : chosenApi;
  }

  /**
   * A program that we know to run in a JVM.
   *
   * @param classPath the command's class path, then what its jars' manifests add
   * @param release the Java release that its main class was built for; 0 if unknown
   * @param compiledJar where the program was given as source, the jar's bytes as raw text
   */
  public record Java(
      String name,
      JavaCommand command,
      List<ClassPathEntry> classPath,
      int release,
      Optional<String> compiledJar,
      Optional<JavaApi> api) {}

  /**
   * An entry of a class path.
   *
   * @param word the entry as the user wrote it
   * @param file what to send to a host that can't see it
   */
  public record ClassPathEntry(String word, Optional<FileStamp> file) {}
}
